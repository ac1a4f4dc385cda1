#include "engine/quantization/int4.h"

#include "engine/core/lanes.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/compute.h"

#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/stack.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace bitpress {
namespace {

constexpr float highestNibble = 15;
/// Adding and taking away 1.5 × 2²³ rounds to the nearest whole number, and vectorizes.
constexpr float nibbleRounder = 0x1.8p23F;
/// Scales over that of the whole range. Slight clipping often lowers the squared error.
constexpr std::array fewShrinks{1.0F, 8 / 7.5F, 8 / 8.5F, 8 / 9.0F};
constexpr std::array manyShrinks{1.0F,  1.09F, 1.06F, 1.03F, 0.97F, 0.94F,
                                 0.91F, 0.88F, 0.85F, 0.81F, 0.76F, 0.7F};
/// The smallest scale of an asymmetric group, over the weight's largest magnitude. It keeps groups
/// of zeros from stretching the 256 steps of `LogScales`.
constexpr float smallestScaleShare = 0x1p-20F;

struct GroupGrid {
    float scale = 1;
    float zeroPoint = qdq::int4Offset;
};

float asBfloat16(float value)
{
    return std::bit_cast<float>((std::bit_cast<uint32_t>(value) + 0x8000U) & 0xFFFF'0000U);
}

/// The weighted squared error, with errors in multiples of `unit`. Groups fill whole lanes.
BITPRESS_VECTORIZED float errorOn(GroupGrid grid, std::span<const float> group,
                                  const float* importance, float unit)
{
    const FloatLanes low = FloatLanes{} - grid.zeroPoint;
    const FloatLanes high = low + highestNibble;
    const float inverse = 1 / grid.scale;
    FloatLanes sums{};
    for (size_t i = 0; i < group.size(); i += laneCount) {
        const FloatLanes steps = loadLanes(&group[i]) * inverse;
        const FloatLanes miss =
            steps - ((lower(high, higher(low, steps)) + nibbleRounder) - nibbleRounder);
        sums += miss * miss * loadLanes(importance + i);
    }
    float error = 0;
    for (size_t lane = 0; lane < laneCount; ++lane) {
        error += sums[lane];
    }
    return error * (grid.scale / unit) * (grid.scale / unit);
}

struct GridSearch {
    Int4Form form;
    std::span<const float> shrinks;
    float smallestScale;

    GroupGrid bestFor(std::span<const float> group, const float* importance) const
    {
        const float low = std::min(std::ranges::min(group), 0.0F);
        const float high = std::max(std::ranges::max(group), 0.0F);
        const float largest = -low > high ? low : high;
        GroupGrid best{form == Int4Form::Asymmetric ? smallestScale : 1};
        float leastError = INFINITY;
        const auto offer = [&](GroupGrid grid) {
            const float error =
                std::isnormal(grid.scale) ? errorOn(grid, group, importance, largest) : INFINITY;
            if (error < leastError) {
                leastError = error;
                best = grid;
            }
        };
        for (const float shrink : shrinks) {
            if (form == Int4Form::Symmetric) { // the largest magnitude gets the code -8
                offer({largest / -8 * shrink});
            } else if (form == Int4Form::PositiveBfloat16) {
                offer({asBfloat16(std::max(low / -8, high / 7) * shrink)});
            } else {
                const float scale = std::max((high - low) / highestNibble * shrink, smallestScale);
                const float centred = std::floor((highestNibble - ((high + low) / scale)) / 2);
                offer({scale, std::clamp(centred, 0.0F, highestNibble)});
                offer({scale, std::clamp(centred + 1, 0.0F, highestNibble)});
            }
        }
        return best;
    }
};

} // namespace

int64_t int4BytesInRow(int64_t width, int64_t groupSize, Int4Form form)
{
    const int64_t groups = (width + groupSize - 1) / groupSize;
    return (groups * groupSize / 2) + (form == Int4Form::Asymmetric
                                           ? groups + ((groups + 1) / 2)
                                           : groups * sizeOf(DType::Float32));
}

QuantizedWeight quantizeToInt4(const Tensor& weight, int64_t groupSize, Int4Form form,
                               std::span<const float> importance)
{
    const int64_t rows = weight.shape()[0];
    const int64_t width = weight.count() / rows;
    const int64_t groups = (width + groupSize - 1) / groupSize;
    const Tensor source = weight.contiguous();
    const auto [lowest, highest] = toAten(source).aminmax();
    const float largest = highest.maximum(lowest.neg()).item().toFloat();
    if (!std::isfinite(largest)) {
        throw std::domain_error("a weight is not finite");
    }
    std::vector<float> columns(groups * groupSize, 1);
    std::ranges::copy(importance, columns.begin());
    const GridSearch search{form,
                            importance.empty() ? std::span<const float>(fewShrinks)
                                               : std::span<const float>(manyShrinks),
                            std::max(largest * smallestScaleShare, 1e-30F)};
    const Tensor scales(DType::Float32, {rows, groups});
    const Tensor zeroPoints(DType::UInt8, {rows, groups});
    const auto forEachGroup = [&](const auto& visit) {
        forEachInParallel(rows, [&](int64_t row) {
            std::vector<float> padded(columns.size());
            std::ranges::copy(source.values<float>().subspan(row * width, width), padded.begin());
            const std::span<float> rowScales = scales.values<float>().subspan(row * groups);
            const std::span<uint8_t> points = zeroPoints.values<uint8_t>().subspan(row * groups);
            for (int64_t group = 0; group < groups; ++group) {
                visit(std::span<const float>(padded).subspan(group * groupSize, groupSize),
                      (row * groups) + group, rowScales[group], points[group]);
            }
        });
    };
    forEachGroup([&](std::span<const float> group, int64_t index, float& scale, uint8_t& point) {
        const GroupGrid grid = search.bestFor(group, &columns[index % groups * groupSize]);
        scale = grid.scale;
        point = static_cast<uint8_t>(grid.zeroPoint);
    });
    if (form == Int4Form::Asymmetric) {
        toAten(scales).copy_(toAten(LogScales::of(scales).values()));
    }
    const Tensor codes(DType::UInt8, {rows, groups, groupSize / 2});
    uint8_t* bytes = codes.values<uint8_t>().data();
    forEachGroup([&](std::span<const float> group, int64_t index, float scale, uint8_t point) {
        const auto nibble = [&, inverse = 1 / scale](size_t i) {
            const float code =
                std::clamp((group[i] * inverse) + static_cast<float>(point), 0.0F, highestNibble);
            return static_cast<unsigned>((code + nibbleRounder) - nibbleRounder);
        };
        for (size_t i = 0; i < group.size(); i += 2) {
            bytes[((index * groupSize) + i) / 2] =
                static_cast<uint8_t>(nibble(i) | (nibble(i + 1) << 4U));
        }
    });
    return {codes, scales, form == Int4Form::Asymmetric ? std::optional(zeroPoints) : std::nullopt};
}

Tensor packNibbles(const Tensor& codes)
{
    const at::Tensor pairs =
        at::constant_pad_nd(toAten(codes).to(at::kByte), {0, codes.shape().back() % 2})
            .unflatten(-1, {-1, 2});
    return fromAten(pairs.select(-1, 0).add(pairs.select(-1, 1), 16).contiguous());
}

Tensor unpackNibbles(const Tensor& bytes)
{
    const at::Tensor both = toAten(bytes);
    return fromAten(at::stack({both.bitwise_and(15), both.bitwise_right_shift(4)}, -1).flatten(-2));
}

LogScales LogScales::of(const Tensor& scales)
{
    const at::Tensor logs = toAten(scales).log();
    const float offset = logs.min().item().toFloat();
    const float step = std::max((logs.max().item().toFloat() - offset) / UINT8_MAX, 1e-6F);
    return {fromAten(logs.sub(offset).div_(step).round_().clamp_(0, UINT8_MAX).to(at::kByte)),
            offset, step};
}

Tensor LogScales::values() const
{
    return fromAten(toAten(codes).to(at::kFloat).mul_(step).add_(offset).exp_());
}

} // namespace bitpress
