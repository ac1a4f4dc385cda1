#include "engine/conversion/weight_grid.h"

#include "engine/graph/qdq.h"
#include "engine/quantization/block_rounding.h"
#include "engine/quantization/safe_pairs.h"
#include "engine/runtime/aten.h"

namespace bitpress {

WeightGrid WeightGrid::of(const BlockType& type)
{
    return {.form = WeightForm::Blocks,
            .limit = type.highestCode,
            .groupSize = type.groupSize,
            .blocks = &type};
}

CodeSet WeightGrid::codeSet() const
{
    const auto highest = static_cast<float>(limit);
    if (blocks != nullptr) {
        return {static_cast<float>(blocks->lowestCode), highest, blocks->levels};
    }
    return {form == WeightForm::Int4 ? -highest - 1 : -highest, highest};
}

bool WeightGrid::isCoarse() const
{
    return form == WeightForm::Int4 || (blocks != nullptr && blocks->bitsPerWeight() < 8);
}

QuantizedWeight WeightGrid::nearest(const Tensor& weight, std::span<const float> importance) const
{
    if (blocks != nullptr) {
        return quantizeToBlocks(weight, *blocks, importance);
    }
    if (form == WeightForm::Int4) {
        return quantizeToInt4(weight, groupSize, int4Form, importance);
    }
    if (groupSize > 0) {
        const at::Tensor groups = toAten(weight).reshape({-1, groupSize});
        // The scales are stored as bfloat16. They are rounded up, so that nothing is clipped.
        const at::Tensor peaks = groups.abs().amax(1).clamp_min_(1e-20);
        const at::Tensor scales = peaks.mul(1.01 / static_cast<double>(limit)).to(at::kBFloat16);
        const QuantizedWeight rows =
            quantizeWeight(fromAten(groups), limit, fromAten(scales.to(at::kFloat)));
        return {fromAten(toAten(rows.codes).view(weight.shape())),
                fromAten(toAten(rows.scales).view({weight.shape()[0], -1}))};
    }
    if (!safePairs) {
        return quantizeWeight(weight, limit, smallestScales);
    }
    const at::Tensor floors = toAten(scalesThatFitPairs(weight));
    return quantizeWeight(
        weight, limit, fromAten(smallestScales ? floors.maximum(toAten(*smallestScales)) : floors));
}

Tensor WeightGrid::storable(const Tensor& scales) const
{
    if (blocks != nullptr) {
        return blocks->storableScales(scales);
    }
    if (int4Form == Int4Form::Asymmetric) {
        return LogScales::of(scales).values();
    }
    const bool isNarrow =
        form == WeightForm::Int4 ? int4Form == Int4Form::PositiveBfloat16 : groupSize > 0;
    return isNarrow ? fromAten(toAten(scales).to(at::kBFloat16).to(at::kFloat)) : scales;
}

Tensor WeightGrid::codesOf(const QuantizedWeight& quantized, int64_t width) const
{
    if (form != WeightForm::Int4) {
        return fromAten(toAten(quantized.codes).flatten(1).to(at::kFloat));
    }
    const at::Tensor nibbles = toAten(unpackNibbles(quantized.codes)).flatten(1);
    return fromAten(nibbles.narrow(1, 0, width).to(at::kFloat).sub_(qdq::int4Offset));
}

Tensor WeightGrid::offsetsOf(const QuantizedWeight& quantized, int64_t width) const
{
    if (quantized.minimums) {
        const at::Tensor steps = toAten(*quantized.minimums).div(toAten(quantized.scales));
        return scalesOf({.scales = fromAten(steps)}, width);
    }
    const at::Tensor offsets =
        quantized.zeroPoints ? toAten(*quantized.zeroPoints).to(at::kFloat).sub_(qdq::int4Offset)
                             : toAten(quantized.scales).mul(0);
    return scalesOf({.scales = fromAten(offsets)}, width);
}

Tensor WeightGrid::scalesOf(const QuantizedWeight& quantized, int64_t width) const
{
    const at::Tensor scales = toAten(quantized.scales);
    return fromAten(groupSize > 0 ? scales.repeat_interleave(groupSize, 1).narrow(1, 0, width)
                                  : scales.unsqueeze(1).expand({-1, width}));
}

QuantizedWeight WeightGrid::withCodes(const QuantizedWeight& like, const Tensor& codes) const
{
    const Shape& shape = like.codes.shape();
    if (form != WeightForm::Int4) {
        return {.codes = fromAten(toAten(codes).to(at::kChar).reshape(shape).contiguous()),
                .scales = like.scales,
                .minimums = like.minimums};
    }
    const at::Tensor padded = toAten(codes).new_zeros({shape[0], shape[1] * groupSize});
    padded.narrow(1, 0, codes.shape()[1]).copy_(toAten(codes));
    return {packNibbles(fromAten(padded.add_(qdq::int4Offset).view({shape[0], shape[1], -1}))),
            like.scales, like.zeroPoints};
}

WeightGrid kernelGridOf(const Plan& plan)
{
    if (!plan.recipe.reduceRange || plan.hasSignedCodes()) {
        return {};
    }
    WeightGrid grid{.limit = reducedWeightLimit};
    for (const Algorithm* algorithm : plan.recipe.repairs) {
        algorithm->adjustReducedGrid(grid, plan);
    }
    return grid;
}

} // namespace bitpress
