#include "engine/analysis/layer_errors.h"

#include "engine/conversion/prepared.h"
#include "engine/metrics/quality.h"
#include "engine/runtime/interpreter.h"

namespace bitpress {
namespace {

constexpr int64_t layerSamples = 4;

/// The value that stands for a layer's output, after the norm and activation that it absorbs.
std::string outputOf(const Node& layer, const Plan& plan)
{
    const auto fused = plan.placement.finalResults.find(layer.id);
    return fused != plan.placement.finalResults.end() ? fused->second : layer.result();
}

} // namespace

Samples samplesForLayerErrors(const Samples& samples, const Plan& plan)
{
    // A batch of one text has no padding tokens to distort the errors.
    return samples.slice(0,
                         samples.inputSpec().takesText()
                             ? 1
                             : std::min(layerSamples, samples.batchSizeFor(plan.recipe.batchSize)));
}

std::vector<LayerError> measureLayerErrors(const Prepared& prepared, Interpreter& simulation,
                                           const Plan& plan, const Samples& samples, const Job& job)
{
    const Batch batch = samplesForLayerErrors(samples, plan).batch(job);
    std::map<std::string, std::string> modulesByNode;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.quantizable) {
            modulesByNode[planned.layer.node] = planned.layer.modulePath;
        }
    }
    std::map<std::string, std::string> modules; // by output value
    for (const Node& node : prepared.model.graph.nodes) {
        if (const auto found = modulesByNode.find(node.id); found != modulesByNode.end()) {
            modules[outputOf(node, plan)] = found->second;
        }
    }
    std::map<std::string, Tensor> floatOutputs;
    Interpreter(prepared.model, Kernels::Fastest)
        .runWatched(batch.inputs, job, [&](auto& value, auto& tensor) {
            if (modules.contains(value)) {
                floatOutputs[value] = tensor.clone();
            }
        });
    std::vector<LayerError> errors;
    simulation.runWatched(batch.inputs, job, [&](const std::string& value, const Tensor& tensor) {
        const auto expected = floatOutputs.find(value);
        if (expected != floatOutputs.end() && expected->second.shape() == tensor.shape()) {
            errors.push_back({modules.at(value), sqnrOf(expected->second, tensor)});
        }
    });
    return errors;
}

} // namespace bitpress
