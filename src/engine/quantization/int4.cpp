#include "engine/quantization/int4.h"

#include "engine/graph/qdq.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace bitpress {
namespace {

float codeOf(float value, float inverseScale)
{
    // Adding and taking away 1.5 × 2²³ rounds to the nearest whole number, and vectorizes.
    constexpr float rounder = 12582912.0F;
    return (std::clamp(value * inverseScale, -8.0F, 7.0F) + rounder) - rounder;
}

/// XNNPACK keeps scales as bfloat16.
float asBfloat16(float value)
{
    return std::bit_cast<float>((std::bit_cast<uint32_t>(value) + 0x8000U) & 0xFFFF'0000U);
}

/// Maps the largest magnitude to the code -8, so the scale may be negative unless the runtime
/// forbids that. Slight clipping often lowers the squared error, so a few scales are tried.
float scaleFor(std::span<const float> group, bool positiveBfloat16Scales)
{
    const auto [low, high] = std::ranges::minmax(group);
    const float largest = -low > high ? low : high;
    const float whole = positiveBfloat16Scales ? std::max(low / -8, high / 7) : largest / -8;
    float best = 1;
    float leastError = INFINITY;
    for (const float reach : {8.0F, 7.5F, 8.5F, 9.0F}) {
        const float scale =
            positiveBfloat16Scales ? asBfloat16(whole * 8 / reach) : whole * 8 / reach;
        if (!std::isnormal(scale)) {
            break;
        }
        float error = 0;
        for (const float value : group) {
            const float miss = (value - (codeOf(value, 1 / scale) * scale)) / largest;
            error += miss * miss;
        }
        if (error < leastError) {
            leastError = error;
            best = scale;
        }
    }
    return best;
}

} // namespace

int64_t int4BytesInRow(int64_t width, int64_t groupSize)
{
    return (width + groupSize - 1) / groupSize * ((groupSize / 2) + sizeOf(DType::Float32));
}

QuantizedWeight quantizeToInt4(const Tensor& weight, int64_t groupSize, bool positiveBfloat16Scales)
{
    const int64_t rows = weight.shape()[0];
    const int64_t width = weight.count() / rows;
    const int64_t groups = (width + groupSize - 1) / groupSize;
    const Tensor source = weight.contiguous();
    QuantizedWeight result{{DType::UInt8, {rows, groups, groupSize / 2}},
                           {DType::Float32, {rows, groups}}};
    const float* from = source.values<float>().data();
    uint8_t* codes = result.codes.values<uint8_t>().data();
    float* scales = result.scales.values<float>().data();
    std::vector<float> padded(groups * groupSize);
    for (int64_t row = 0; row < rows; ++row, from += width) {
        std::copy_n(from, width, padded.begin());
        if (!std::ranges::all_of(padded, [](float value) { return std::isfinite(value); })) {
            throw std::domain_error("a weight is not finite");
        }
        for (int64_t start = 0; start < std::ssize(padded); start += groupSize) {
            const auto group = std::span(padded).subspan(start, groupSize);
            const float inverse = 1 / (*scales++ = scaleFor(group, positiveBfloat16Scales));
            const auto stored = [&](size_t i) {
                return static_cast<int64_t>(codeOf(group[i], inverse)) + qdq::int4Offset;
            };
            for (size_t i = 0; i < group.size(); i += 2) {
                *codes++ = static_cast<uint8_t>(stored(i) | (stored(i + 1) << 4));
            }
        }
    }
    return result;
}

} // namespace bitpress
