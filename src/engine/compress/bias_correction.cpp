#include "engine/compress/bias_correction.h"

#include "engine/runtime/aten.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/ones.h>
#include <algorithm>

namespace bitpress {

KernelAxis KernelAxis::of(const Node& layer, size_t axis, int64_t taps)
{
    const auto setting = [&](const char* name, int64_t fallback) {
        const std::vector<int64_t> values = layer.integers(name, {fallback});
        return values.empty() ? fallback : values[std::min(axis, values.size() - 1)];
    };
    KernelAxis result{setting("stride", 1), setting("dilation", 1)};
    const Argument* given = layer.find("padding");
    const auto* word = given != nullptr ? given->as<std::string>() : nullptr;
    if (word == nullptr) {
        result.before = result.after = setting("padding", 0);
    } else if (*word == "same") {
        result.before = result.dilation * (taps - 1) / 2;
        result.after = (result.dilation * (taps - 1)) - result.before;
    }
    return result;
}

bool hasFreeSettings(const Node& layer)
{
    return std::ranges::any_of(
        layer.reads(), [](const ValueRef& value) { return value.kind != ValueKind::Tensor; });
}

bool hasPlainBias(const Node& layer, const Model& model)
{
    const Weight* bias = model.findWeight(layer.valueOf("bias"));
    const int64_t outputs = model.findWeight(layer.valueOf("weight"))->tensor.shape()[0];
    return bias != nullptr ? bias->tensor.shape() == Shape{outputs} : layer.find("bias") == nullptr;
}

Tensor tapCoverage(const Node& layer, const Graph& graph)
{
    const auto& kernel = graph.tensors.at(layer.valueOf("weight")).sizes;
    const auto& input = graph.tensors.at(layer.valueOf("input")).sizes;
    const auto& output = graph.tensors.at(layer.result()).sizes;
    const size_t axes = kernel.size() - 2;
    at::Tensor coverage = at::ones({1});
    for (size_t axis = 0; axis < axes && !hasFreeSettings(layer); ++axis) {
        const int64_t taps = kernel[2 + axis].fixed().value_or(1);
        const std::optional<int64_t> length = input[input.size() - axes + axis].fixed();
        const std::optional<int64_t> positions = output[output.size() - axes + axis].fixed();
        at::Tensor shares = at::ones({taps});
        if (length && positions) {
            const KernelAxis along = KernelAxis::of(layer, axis, taps);
            const at::Tensor read = at::arange(taps)
                                        .unsqueeze(1)
                                        .mul(along.dilation)
                                        .sub(along.before)
                                        .add(at::arange(*positions), along.stride);
            shares = read.ge(0).logical_and(read.lt(*length)).to(at::kFloat).mean(1);
        }
        coverage = coverage.outer(shares).flatten();
    }
    return fromAten(coverage);
}

Tensor correctedBias(const Tensor& weight, const QuantizedWeight& quantized,
                     const std::optional<Tensor>& bias, const Tensor& inputMeans,
                     const Tensor& coverage)
{
    const int64_t outputs = weight.shape()[0];
    const int64_t inputsInGroup = weight.shape()[1];
    const int64_t groups = inputMeans.count() / inputsInGroup;
    const at::Tensor errors = toAten(quantized.codes)
                                  .flatten(1)
                                  .mul(toAten(quantized.scales).unsqueeze(1))
                                  .sub_(toAten(weight).flatten(1))
                                  .contiguous();
    const at::Tensor shift = errors.view({groups, outputs / groups, inputsInGroup, -1})
                                 .mul_(toAten(inputMeans).view({groups, 1, inputsInGroup, 1}))
                                 .mul_(toAten(coverage))
                                 .view({outputs, -1})
                                 .sum(1);
    return fromAten(bias ? toAten(*bias).sub(shift) : shift.neg());
}

} // namespace bitpress
