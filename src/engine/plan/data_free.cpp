#include "engine/plan/data_free.h"

#include "engine/plan/treatments.h"
#include "engine/quantization/column_spread.h"
#include "engine/runtime/aten.h"

#include <algorithm>

namespace bitpress {
namespace {

/// A weight of at most 64 KiB, or a sixteenth of the model, costs little to keep in float.
constexpr int64_t mostBytesInFloat = 64 << 10;
constexpr int64_t smallShareOfModel = 16;
/// A bias whose norm is this many times the weight's probably cancels a large input offset.
constexpr double suspectBiasRatio = 8;

/// The values that come from the model's inputs through no layer and no norm.
std::set<std::string> rawValuesOf(const Graph& graph)
{
    std::set<std::string> raw;
    for (const Argument& input : graph.inputs) {
        for (const ValueRef& value : input.references()) {
            raw.insert(value.name);
        }
    }
    for (const Node& node : graph.nodes) {
        const bool passesOn = layerKindOf(node) == LayerKind::Other &&
                              !node.op().ends_with("_norm") &&
                              std::ranges::any_of(node.reads(), [&](const ValueRef& value) {
                                  const auto info = graph.tensors.find(value.name);
                                  return raw.contains(value.name) && info != graph.tensors.end() &&
                                         isFloating(info->second.dtype);
                              });
        for (const ValueRef& value : passesOn ? node.results() : std::vector<ValueRef>()) {
            raw.insert(value.name);
        }
    }
    return raw;
}

/// Whether the layer seems to have a feature scaler folded into it. A weight's rounding error is
/// then multiplied by the feature's mean, which may be hundreds of times its spread.
bool expectsUnscaledInputs(const Model& model, const Layer& layer)
{
    const Tensor& weight = model.findWeight(layer.weight)->tensor;
    const Weight* bias = model.findWeight(layer.bias);
    return !faintColumnsOf(weight).empty() ||
           (bias != nullptr && toAten(bias->tensor).norm().item().toDouble() >
                                   suspectBiasRatio * toAten(weight).norm().item().toDouble());
}

} // namespace

Recipe dataFreeRecipe(const Model& model, const Plan& plan, const Message& why)
{
    const std::set<std::string> raw = rawValuesOf(model.graph);
    Recipe recipe = plan.recipe;
    for (const PlannedLayer& planned : plan.layers) {
        const Layer& layer = planned.layer;
        if (planned.treatment != Treatment::Compressed || !isMultiplying(layer.kind)) {
            continue;
        }
        if (raw.contains(layer.input) && expectsUnscaledInputs(model, layer)) {
            const int64_t bytes = model.findWeight(layer.weight)->tensor.byteSize();
            const bool isSmall =
                bytes <= std::max(mostBytesInFloat, plan.floatBytes / smallShareOfModel);
            if (isSmall || planned.hasRoundedProduct()) {
                recipe.raise(
                    {planned.name, isSmall ? Scheme::None : Scheme::Int8WeightOnly,
                     msg("its inputs seem to be unscaled, and there are no samples to check "
                         "it on")});
            }
        } else if (planned.scheme == Scheme::Int8Static) {
            recipe.raise({planned.name,
                          plan.capabilities().weightOnlyLayers ? Scheme::Int8WeightOnly
                                                               : Scheme::Int8Dynamic,
                          why});
        }
    }
    return recipe;
}

} // namespace bitpress
