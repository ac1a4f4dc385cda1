#include "engine/learning/learnable.h"

#include "engine/formats/ggml_blocks.h"
#include "engine/quantization/safe_pairs.h"

#include <ATen/ops/constant_pad_nd.h>
#include <c10/core/GradMode.h>

namespace bitpress {
namespace {

/// A weight's scale may change by this factor, and an activation's range by the next.
constexpr double mostScaleChange = 1.25;
constexpr double mostRangeChange = 3;

at::Tensor onDevice(const Tensor& tensor)
{
    return toAten(tensor).to(computeDevice());
}

void boundByFactor(Learnable& learnable, double factor)
{
    const at::Tensor smaller = learnable.values.div(factor);
    const at::Tensor larger = learnable.values.mul(factor);
    learnable.least = smaller.minimum(larger);
    learnable.most = smaller.maximum(larger);
    learnable.unit = learnable.values.abs();
}

} // namespace

Learnable Learnable::ofWeight(const QuantizedWeight& stored, const WeightGrid& grid,
                              const Shape& shape)
{
    const int64_t width = countOf(shape) / shape[0];
    const int64_t group = grid.groupSize > 0 ? grid.groupSize : width;
    Learnable weight{.kind = Kind::Quantized,
                     .values = onDevice(stored.scales).view({shape[0], -1, 1}),
                     .grid = grid,
                     .shape = shape,
                     .stored = stored};
    const at::Tensor offsets =
        onDevice(grid.offsetsOf({stored.codes, stored.scales, stored.zeroPoints}, width));
    weight.offsets = offsets.slice(1, 0, width, group).unsqueeze(2).to(at::kChar);
    weight.steps = at::constant_pad_nd(onDevice(grid.codesOf(stored, width)).sub(offsets),
                                       {0, (weight.values.size(1) * group) - width})
                       .to(at::kChar)
                       .view({shape[0], -1, group});
    if (stored.minimums) {
        weight.minimums = onDevice(*stored.minimums).unsqueeze(2);
    }
    // A scale of a few bits would be rounded back after learning, away from its codes.
    if (grid.blocks == nullptr || grid.blocks->topMultiple == 1) {
        boundByFactor(weight, mostScaleChange);
    }
    return weight;
}

Learnable Learnable::ofRange(const Range& range, double cap, bool isSymmetric)
{
    const std::vector ends{static_cast<float>(range.low), static_cast<float>(range.high)};
    Learnable learnable{.kind = Kind::Range, .values = onDevice(Tensor::of(ends))};
    boundByFactor(learnable, mostRangeChange);
    learnable.most.clamp_max_(std::max(cap, range.high));
    if (isSymmetric) {
        learnable.proportions = learnable.values.div(range.high);
    }
    return learnable;
}

Learnable Learnable::ofFloats(Kind kind, const Tensor& floats)
{
    Learnable learnable{.kind = kind, .values = onDevice(floats)};
    const at::Tensor& values = learnable.values;
    if (kind == Kind::Matrix) {
        Shape perRow(values.dim(), 1);
        perRow[0] = -1;
        learnable.unit = values.flatten(1).square().mean(1).sqrt_().view(perRow);
    } else {
        learnable.unit = values.abs().add_(values.abs().median(), 0.1);
    }
    return learnable;
}

at::Tensor Learnable::read() const
{
    if (kind != Kind::Quantized) {
        return proportions.defined() ? proportions.mul(values[1]) : values;
    }
    const at::Tensor scales =
        c10::GradMode::is_enabled() ? values : onDevice(grid.storable(fromAten(values.detach())));
    const at::Tensor groups = steps.mul(scales);
    const at::Tensor rows = (minimums.defined() ? groups.sub(minimums) : groups).flatten(1);
    const int64_t width = countOf(shape) / shape[0];
    return (rows.size(1) == width ? rows : rows.narrow(1, 0, width)).reshape(shape);
}

at::Tensor Learnable::nearestSteps(const at::Tensor& wanted) const
{
    const CodeSet valid = grid.codeSet();
    if (!valid.levels.empty()) {
        return onDevice(valid.nearest(fromAten(wanted)));
    }
    at::Tensor codes = wanted.round().add_(offsets).clamp_(valid.lowest, valid.highest);
    if (grid.safePairs) {
        makePairsSafe(fromAten(codes), partnersOf(shape));
    }
    return codes.sub_(offsets);
}

QuantizedWeight Learnable::quantized() const
{
    QuantizedWeight like = stored;
    like.scales = grid.storable(fromAten(values.cpu().reshape(stored.scales.shape()))).contiguous();
    const at::Tensor codes = steps.to(at::kFloat).add(offsets).flatten(1).cpu();
    return grid.withCodes(like, fromAten(codes.narrow(1, 0, countOf(shape) / shape[0])));
}

} // namespace bitpress
