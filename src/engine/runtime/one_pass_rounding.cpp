#include "engine/runtime/one_pass_rounding.h"

#include "engine/core/lanes.h"
#include "engine/runtime/compute.h"

#include <ATen/ops/empty_like.h>

#include <algorithm>
#include <array>

namespace bitpress::onePass {
namespace {

constexpr int64_t valuesInTask = 1 << 15;

template <typename From, typename To, typename Convert>
[[gnu::always_inline]] inline void convertAll(const From* from, To* to, int64_t count,
                                              const Convert& convert)
{
    constexpr int64_t atOnce = 32; // a fixed count, which the compiler vectorizes
    int64_t done = 0;
    for (; done + atOnce <= count; done += atOnce) {
        std::array<To, atOnce> some{};
        for (int64_t i = 0; i < atOnce; ++i) {
            some[i] = convert(from[done + i]);
        }
        std::memcpy(to + done, some.data(), sizeof(some));
    }
    std::transform(from + done, from + count, to + done, convert);
}

BITPRESS_VECTORIZED void toCodes(const float* from, uint8_t* to, int64_t count, Grid grid,
                                 int64_t lowest, int64_t highest)
{
    // Floats from 2^23 up are integers, so adding and subtracting this rounds half to even.
    constexpr float rounder = 0x1.8p23F;
    const auto inverse = static_cast<float>(1 / grid.scale);
    const auto zeroPoint = static_cast<int32_t>(grid.zeroPoint);
    const FloatLanes low = FloatLanes{} + static_cast<float>(lowest - zeroPoint);
    const FloatLanes high = FloatLanes{} + static_cast<float>(highest - zeroPoint);
    constexpr int64_t atOnce = 256;
    std::array<int32_t, atOnce> codes{};
    for (int64_t done = 0; done < count; done += atOnce) {
        const int64_t some = std::min(atOnce, count - done);
        for (int64_t i = 0; i < some; i += laneCount) {
            const FloatLanes steps = loadLanes(from + done + i, some - i) * inverse;
            const FloatLanes rounded = (lower(high, higher(low, steps)) + rounder) - rounder;
            storeLanes(__builtin_convertvector(rounded, IntLanes) + zeroPoint, &codes[i]);
        }
        convertAll(codes.data(), to + done, some,
                   [](int32_t code) { return static_cast<uint8_t>(code); });
    }
}

BITPRESS_VECTORIZED void fromCodes(const uint8_t* from, float* to, int64_t count, Grid grid)
{
    const auto scale = static_cast<float>(grid.scale);
    const auto zeroPoint = static_cast<float>(grid.zeroPoint);
    convertAll(from, to, count,
               [=](uint8_t code) { return (static_cast<float>(code) - zeroPoint) * scale; });
}

BITPRESS_VECTORIZED void scaleRow(const int8_t* from, float* to, int64_t count, float scale)
{
    convertAll(from, to, count, [=](int8_t code) { return static_cast<float>(code) * scale; });
}

/// Returns a new tensor, filled in parallel chunks by `convert(from, to, count)`.
template <typename From, typename To, typename Convert>
at::Tensor converted(const at::Tensor& input, const Convert& convert)
{
    if (input.scalar_type() != c10::CppTypeToScalarType<From>() || input.requires_grad() ||
        !input.is_non_overlapping_and_dense()) {
        return {};
    }
    at::Tensor result = at::empty_like(input, c10::CppTypeToScalarType<To>::value);
    const From* from = input.const_data_ptr<From>();
    To* to = result.data_ptr<To>();
    const int64_t count = input.numel();
    forEachInParallel((count + valuesInTask - 1) / valuesInTask, [&](int64_t task) {
        const int64_t first = task * valuesInTask;
        convert(from + first, to + first, std::min(valuesInTask, count - first));
    });
    return result;
}

} // namespace

at::Tensor quantize(const at::Tensor& values, Grid grid, int64_t lowest, int64_t highest)
{
    if (std::min(lowest, grid.zeroPoint) < 0 || std::max(highest, grid.zeroPoint) > UINT8_MAX) {
        return {};
    }
    return converted<float, uint8_t>(values, [&](const float* from, uint8_t* to, int64_t count) {
        toCodes(from, to, count, grid, lowest, highest);
    });
}

at::Tensor dequantize(const at::Tensor& codes, Grid grid)
{
    return converted<uint8_t, float>(codes, [&](const uint8_t* from, float* to, int64_t count) {
        fromCodes(from, to, count, grid);
    });
}

at::Tensor scaleRows(const at::Tensor& codes, const at::Tensor& scales)
{
    if (codes.dim() == 0 || !codes.is_contiguous() || scales.scalar_type() != at::kFloat ||
        !scales.is_contiguous() || scales.numel() != codes.size(0)) {
        return {};
    }
    return converted<int8_t, float>(codes, [&](const int8_t* from, float* to, int64_t count) {
        const int64_t width = codes.numel() / codes.size(0);
        const int64_t first = from - codes.const_data_ptr<int8_t>();
        const float* rowScales = scales.const_data_ptr<float>();
        for (int64_t done = 0; done < count;) {
            const int64_t some = std::min(width - ((first + done) % width), count - done);
            scaleRow(from + done, to + done, some, rowScales[(first + done) / width]);
            done += some;
        }
    });
}

} // namespace bitpress::onePass
