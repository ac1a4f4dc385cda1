#include "engine/quantization/block_rounding.h"

#include "engine/core/lanes.h"
#include "engine/quantization/code_set.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/compute.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// A trial range reaches this many steps beyond a group's largest weight, at most and at least.
constexpr float mostSpareSteps = 0.8F;
constexpr float leastSpareSteps = -1.6F;
constexpr int fewRangeTrials = 7;
constexpr int manyRangeTrials = 13;

struct GroupFit {
    float scale = 0;
    float minimum = 0;
    float error = INFINITY;
};

[[gnu::always_inline]] inline FloatLanes nearestInLanes(const FloatLanes& exact,
                                                        const BlockType& type)
{
    constexpr float rounder = 0x1.8p23F;
    FloatLanes codes = FloatLanes{} + static_cast<float>(type.lowestCode);
    if (type.levels.empty()) {
        const FloatLanes highest = FloatLanes{} + static_cast<float>(type.highestCode);
        return (lower(highest, higher(codes, exact)) + rounder) - rounder;
    }
    for (size_t i = 1; i < type.levels.size(); ++i) {
        const FloatLanes level = FloatLanes{} + type.levels[i];
        codes = exact > (type.levels[i - 1] + type.levels[i]) / 2 ? level : codes;
    }
    return codes;
}

/// Rounds on a trial grid, and then fits the grid to those codes by weighted least squares.
BITPRESS_VECTORIZED GroupFit fittedGroup(GroupFit trial, const BlockType& type, const float* group,
                                         const float* importance)
{
    // Weighted sums of 1, the code q and the residual r, and of their products.
    enum Sum { One, Q, R, QQ, QR, RR, Count };
    std::array<FloatLanes, Count> lanes{};
    const float inverse = 1 / trial.scale;
    for (int64_t i = 0; i < type.groupSize; i += laneCount) {
        const FloatLanes exact = (loadLanes(group + i) + trial.minimum) * inverse;
        const FloatLanes q = nearestInLanes(exact, type);
        const FloatLanes r = exact - q;
        const FloatLanes w = loadLanes(importance + i);
        lanes[One] += w;
        lanes[Q] += w * q;
        lanes[R] += w * r;
        lanes[QQ] += w * q * q;
        lanes[QR] += w * q * r;
        lanes[RR] += w * r * r;
    }
    const auto sum = [&](Sum which) {
        float total = 0;
        for (size_t lane = 0; lane < laneCount; ++lane) {
            total += lanes[which][lane];
        }
        return total;
    };
    const float qq = sum(QQ);
    const float qr = sum(QR);
    float slope = qq > 0 ? qr / qq : 0;
    float gain = slope * qr;
    if (type.hasMinimums) {
        const float one = sum(One);
        const float q = sum(Q);
        const float r = sum(R);
        const float spread = (one * qq) - (q * q);
        const float shift = ((qq * r) - (q * qr)) / spread;
        if (spread > one * qq * 1e-3F && shift * trial.scale <= trial.minimum) {
            slope = ((one * qr) - (q * r)) / spread;
            gain = (slope * qr) + (shift * r);
            trial.minimum -= shift * trial.scale;
        }
    }
    return {trial.scale * (1 + slope), trial.minimum, (sum(RR) - gain) * trial.scale * trial.scale};
}

GroupFit bestGroupFit(std::span<const float> group, const float* importance, const BlockType& type,
                      int trials)
{
    const auto [least, most] = std::ranges::minmax(group);
    const float low = std::min(least, 0.0F);
    const float largest = -least > most ? least : most;
    const auto lowest = static_cast<float>(type.lowestCode);
    const auto highest = static_cast<float>(type.highestCode);
    const float gap = CodeSet{lowest, highest, type.levels}.meanGap();
    GroupFit best;
    const auto offer = [&](float scale, float minimum) {
        if (std::isnormal(scale)) {
            const GroupFit fit = fittedGroup({scale, minimum}, type, group.data(), importance);
            best = fit.error < best.error ? fit : best;
        }
    };
    for (int trial = 0; trial < trials; ++trial) {
        const float spare =
            gap * std::lerp(mostSpareSteps, leastSpareSteps,
                            static_cast<float>(trial) / static_cast<float>(trials - 1));
        if (type.hasMinimums) {
            const float scale = (most - low) / (highest - spare);
            for (const float shareBelow : {0.0F, 0.5F, 1.0F}) {
                offer(scale, std::max((scale * spare * shareBelow) - low, 0.0F));
            }
        } else {
            offer(largest / (lowest + spare), 0);
        }
        if (!type.levels.empty()) { // its two halves differ, so either may suit the weights
            offer(largest / (highest - spare), 0);
        }
    }
    offer(best.scale, best.minimum); // the fitted grid may round some weights otherwise
    best.minimum = std::isfinite(best.error) || !type.hasMinimums ? best.minimum : -low;
    return best;
}

BITPRESS_VECTORIZED void roundGroup(GroupFit grid, const BlockType& type, const float* group,
                                    int8_t* codes)
{
    for (int64_t i = 0; i < type.groupSize; i += laneCount) {
        const FloatLanes q =
            nearestInLanes((loadLanes(group + i) + grid.minimum) / grid.scale, type);
        for (size_t lane = 0; lane < laneCount; ++lane) {
            codes[i + lane] = static_cast<int8_t>(q[lane]);
        }
    }
}

} // namespace

QuantizedWeight quantizeToBlocks(const Tensor& weight, const BlockType& type,
                                 std::span<const float> importance)
{
    const int64_t rows = weight.shape()[0];
    const int64_t width = weight.count() / rows;
    const int64_t size = type.groupSize;
    const int64_t groups = width / size;
    const Tensor source = weight.contiguous();
    if (!toAten(source).abs().max().isfinite().item().toBool()) {
        throw std::domain_error("a weight is not finite");
    }
    std::vector<float> columns(width, 1);
    std::ranges::copy(importance, columns.begin());
    const std::span<const float> values = source.values<float>();
    Tensor scales(DType::Float32, {rows, groups});
    Tensor minimums(DType::Float32, {rows, groups});
    const auto forEachGroup = [&](const auto& visit) {
        const std::span<float> allScales = scales.values<float>();
        const std::span<float> allMinimums = minimums.values<float>();
        forEachInParallel(rows, [&](int64_t row) {
            for (int64_t i = row * groups; i < (row + 1) * groups; ++i) {
                visit(i, allScales[i], allMinimums[i]);
            }
        });
    };
    forEachGroup([&](int64_t i, float& scale, float& minimum) {
        const GroupFit fit =
            bestGroupFit(values.subspan(i * size, size), &columns[i % groups * size], type,
                         importance.empty() ? fewRangeTrials : manyRangeTrials);
        scale = fit.scale;
        minimum = fit.minimum;
    });
    scales = type.storableScales(scales);
    minimums = type.hasMinimums ? type.storableMinimums(minimums) : minimums;
    const Tensor codes(DType::Int8, {rows, width});
    int8_t* allCodes = codes.values<int8_t>().data();
    forEachGroup([&](int64_t i, float scale, float minimum) {
        roundGroup({scale, minimum}, type, &values[i * size], allCodes + (i * size));
    });
    return {.codes = codes,
            .scales = scales,
            .minimums = type.hasMinimums ? std::optional(minimums) : std::nullopt};
}

} // namespace bitpress
