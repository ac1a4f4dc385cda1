#include "engine/analysis/layer_costs.h"

#include "engine/plan/treatments.h"

#include <cmath>

namespace bitpress {
namespace {

/// Multiplications per quantized activation above which int8 is safely faster. ResNet-50 has 180
/// and is 1.8 times as fast on AVX2; MobileNets have about 30, and may be slower.
constexpr double multiplicationsThatPay = 150;
/// A model with fewer multiplications takes hundredths of a millisecond, quantized or not.
constexpr double fewestMultiplications = 1e6;

} // namespace

bool mayBeSlower(const Plan& plan, const Graph& graph)
{
    double onInt8 = 0;
    double inFloat = 0;
    double roundedValues = 0;
    for (const PlannedLayer& planned : plan.layers) {
        const Layer& layer = planned.layer;
        if (plan.runsOnInt8Kernel(planned)) {
            onInt8 += multiplicationsOf(layer, graph);
            roundedValues += graph.tensors.at(layer.input).elementsAtExport();
            if (layer.kind != LayerKind::Operand) {
                roundedValues += graph.tensors.at(layer.output).elementsAtExport();
            }
        } else if (planned.quantizable) {
            inFloat += multiplicationsOf(layer, graph);
        }
    }
    return onInt8 + inFloat >= fewestMultiplications &&
           onInt8 - inFloat < multiplicationsThatPay * roundedValues;
}

std::vector<size_t> earlyStagesOf(const Plan& plan, const Graph& graph)
{
    double left = 0;
    for (const PlannedLayer& planned : plan.layers) {
        left += planned.quantizable ? multiplicationsOf(planned.layer, graph) / 2 : 0;
    }
    // A stage ends before the last layer that reads the smallest map so far.
    std::vector<size_t> ends;
    double smallest = HUGE_VAL;
    for (size_t i = 0; i < plan.layers.size() && left > 0; ++i) {
        const PlannedLayer& planned = plan.layers[i];
        if (!planned.quantizable || planned.layer.kind != LayerKind::Convolution) {
            continue;
        }
        const TensorInfo& input = graph.tensors.at(planned.layer.input);
        left -= multiplicationsOf(planned.layer, graph);
        if (i == 0 || input.sizes.back().fixed() == 1 || input.elementsAtExport() > smallest) {
            continue;
        }
        if (input.elementsAtExport() == smallest) {
            ends.pop_back();
        }
        ends.push_back(i);
        smallest = input.elementsAtExport();
    }
    return ends;
}

} // namespace bitpress
