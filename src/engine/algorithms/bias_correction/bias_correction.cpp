#include "engine/algorithms/bias_correction/bias_correction.h"

#include "engine/conversion/convert.h"
#include "engine/graph/layer_settings.h"
#include "engine/runtime/aten.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/ones.h>
#include <algorithm>

namespace bitpress {
namespace {

class BiasCorrection : public Algorithm {
public:
    BiasCorrection()
        : Algorithm({"bias_correction", msg("Bias correction"),
                     msg("Takes back the shift that rounded weights give each output.")})
    {
    }

    void correctBias(const BiasProblem& problem, std::optional<Tensor>& corrected) const override
    {
        const auto& [model, layer, quantized, inputs] = problem;
        const Tensor weight = model.findWeight(layer.valueOf("weight"))->tensor;
        const Weight* bias = model.findWeight(layer.valueOf("bias"));
        corrected = correctedBias(weight, quantized,
                                  bias != nullptr ? std::optional(bias->tensor) : std::nullopt,
                                  inputs.means(), tapCoverage(layer, model.graph));
        weight.extent().release();
    }
};

} // namespace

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

const Algorithm* biasCorrection()
{
    static const BiasCorrection instance;
    return &instance;
}

} // namespace bitpress
