#include "engine/conversion/faint_columns.h"

#include "engine/passes/channel_chain.h"
#include "engine/passes/channel_scaling.h"
#include "engine/quantization/column_spread.h"

#include <algorithm>

namespace bitpress {

Model withFaintColumnsLifted(Model model, const Plan& plan)
{
    std::set<std::string> layers;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.layer.kind == LayerKind::Linear && !planned.pruning.zeroes &&
            (planned.scheme == Scheme::Int8Dynamic ||
             weightFormOf(planned.scheme) == WeightForm::Int4)) {
            layers.insert(planned.layer.node);
        }
    }
    if (layers.empty()) {
        return model;
    }
    const Graph original = model.graph;
    const DataFlow flow(original);
    model.graph.nodes.clear();
    for (Node node : original.nodes) {
        const std::string weight = node.valueOf("weight");
        if (layers.contains(node.id) && isPrivateWeight(model, flow, weight)) {
            const Tensor stored = model.findWeight(weight)->tensor;
            if (std::vector<float> lifts = faintColumnsOf(stored); !lifts.empty()) {
                std::ranges::transform(lifts, lifts.begin(), [](float share) { return 1 / share; });
                node.set("input", Argument::tensor(addInputDivision(model, node, lifts)));
                replaceWeight(model, weight, withInputChannelsScaled(stored, lifts));
            }
        }
        model.graph.nodes.push_back(std::move(node));
    }
    return model;
}

} // namespace bitpress
