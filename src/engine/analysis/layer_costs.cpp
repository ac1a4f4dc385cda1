#include "engine/analysis/layer_costs.h"

#include "engine/plan/treatments.h"

namespace bitpress {
namespace {

/// Multiplications per quantized activation above which int8 is safely faster. ResNet-50 has 180
/// and is 1.8 times as fast on AVX2; MobileNets have about 30, and may be slower.
constexpr double multiplicationsThatPay = 150;
/// A model with fewer multiplications takes hundredths of a millisecond, quantized or not.
constexpr double fewestMultiplications = 1e6;

double elementsOf(const TensorInfo& info)
{
    double count = 1;
    for (const Symbolic& size : info.sizes) {
        const auto* length = std::get_if<int64_t>(&size.hint);
        count *= length != nullptr ? static_cast<double>(*length) : 1;
    }
    return count;
}

} // namespace

double multiplicationsOf(const Layer& layer, const Graph& graph)
{
    if (layer.kind == LayerKind::Embedding) {
        return 0;
    }
    const TensorInfo& weight = graph.tensors.at(layer.weight);
    if (layer.kind == LayerKind::Operand) { // once for each row of the input, if that is known
        const auto input = graph.tensors.find(layer.input);
        TensorInfo rows = input != graph.tensors.end() ? input->second : TensorInfo();
        rows.sizes.resize(std::max<size_t>(rows.sizes.size(), 1) - 1);
        return elementsOf(rows) * elementsOf(weight);
    }
    const TensorInfo& along =
        graph.tensors.at(isMultiplying(layer.kind) ? layer.output : layer.input);
    return elementsOf(along) * elementsOf(weight) /
           static_cast<double>(weight.sizes[0].fixed().value_or(1));
}

bool mayBeSlower(const Plan& plan, const Graph& graph)
{
    double onInt8 = 0;
    double inFloat = 0;
    double roundedValues = 0;
    for (const PlannedLayer& planned : plan.layers) {
        const Layer& layer = planned.layer;
        if (plan.runsOnInt8Kernel(planned)) {
            onInt8 += multiplicationsOf(layer, graph);
            roundedValues += elementsOf(graph.tensors.at(layer.input));
            if (layer.kind != LayerKind::Operand) {
                roundedValues += elementsOf(graph.tensors.at(layer.output));
            }
        } else if (planned.quantizable) {
            inFloat += multiplicationsOf(layer, graph);
        }
    }
    return onInt8 + inFloat >= fewestMultiplications &&
           onInt8 - inFloat < multiplicationsThatPay * roundedValues;
}

} // namespace bitpress
