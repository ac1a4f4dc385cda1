#include "engine/pipeline/detection_heads.h"

#include <ranges>

namespace bitpress {

Plan withFloatHeads(const SourceModel& sourceModel, const Plan& plan, const TaskSpec& task)
{
    if (!plan.recipe.tune || task.annotation() != AnnotationKind::Boxes) {
        return plan;
    }
    std::map<std::string, const PlannedLayer*> layers;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.layer.kind == LayerKind::Convolution ||
            planned.layer.kind == LayerKind::Linear) {
            layers[planned.layer.node] = &planned;
        }
    }
    const Graph& graph = sourceModel.normalized.graph;
    const DataFlow flow(graph);
    const Scheme scheme =
        plan.capabilities().weightOnlyLayers ? Scheme::Int8WeightOnly : Scheme::None;
    Recipe recipe = plan.recipe;
    std::set<const Node*> leadToOutputs; // without passing through a layer
    for (const Node& node : std::views::reverse(graph.nodes)) {
        const bool isNamed = std::ranges::any_of(node.results(), [&](const ValueRef& value) {
            return value.kind == ValueKind::Tensor && flow.isOutput(value.name);
        });
        if (!isNamed && !leadToOutputs.contains(&node)) {
            continue;
        }
        const auto layer = layers.find(node.id);
        if (layer == layers.end()) {
            for (const ValueRef& value : node.reads()) {
                if (value.kind == ValueKind::Tensor) {
                    leadToOutputs.insert(flow.producer(value.name));
                }
            }
        } else if (layer->second->layer.kind == LayerKind::Convolution &&
                   layer->second->scheme == Scheme::Int8Static) {
            recipe.raise({layer->second->name, scheme,
                          msg("a detection head, whose boxes and scores need separate scales")});
        }
    }
    return sourceModel.plan(recipe, plan.backend);
}

} // namespace bitpress
