#include "engine/passes/folding.h"

#include "engine/graph/layers.h"
#include "engine/runtime/aliasing.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/training_mode.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Equal for two calls exactly when folding gives them the same weight and bias.
std::vector<std::string> foldKey(const Node& layer, const Node& norm)
{
    return {layer.valueOf("weight"), layer.valueOf("bias"),        norm.valueOf("weight"),
            norm.valueOf("bias"),    norm.valueOf("running_mean"), norm.valueOf("running_var")};
}

const Node* foldableNorm(const Node& layer, const Model& model, const DataFlow& flow,
                         const Aliasing& aliasing)
{
    const LayerKind kind = layerKindOf(layer);
    const Node* norm = flow.soleReader(layer.result());
    if ((kind != LayerKind::Convolution && kind != LayerKind::Linear) || norm == nullptr ||
        layerKindOf(*norm) != LayerKind::BatchNorm || norm->valueOf("input") != layer.result() ||
        norm->find("running_mean") == nullptr || isInTrainingMode(*norm) ||
        !flow.usesOnlyFirstResult(*norm)) {
        return nullptr;
    }
    const auto isAbsentOrStored = [&](const std::string& value) {
        return value.empty() || (model.findWeight(value) != nullptr && !aliasing.isWritten(value));
    };
    // The norm works on axis 1, which holds the layer's channels only at the weight's own rank.
    const bool sameAxis = model.graph.tensors.at(layer.result()).rank() ==
                          model.graph.tensors.at(layer.valueOf("weight")).rank();
    return sameAxis && std::ranges::all_of(foldKey(layer, *norm), isAbsentOrStored) ? norm
                                                                                    : nullptr;
}

/// Stores the folded weight and bias, and returns their names in the graph.
std::pair<std::string, std::string> addFoldedWeights(Model& model, const Node& layer,
                                                     const Node& norm)
{
    const Weight original = *model.findWeight(layer.valueOf("weight"));
    const at::Tensor weight = toAten(original.tensor);
    const auto channels = [&](const Node& node, const char* name, double absent) {
        const Weight* stored = model.findWeight(node.valueOf(name));
        return stored != nullptr ? toAten(stored->tensor).to(at::kDouble)
                                 : weight.new_full({weight.size(0)}, absent, at::kDouble);
    };
    const at::Tensor gain =
        channels(norm, "weight", 1)
            .div(channels(norm, "running_var", 1).add(norm.number("eps", 1e-5)).sqrt());
    const at::Tensor bias = channels(layer, "bias", 0)
                                .sub(channels(norm, "running_mean", 0))
                                .mul(gain)
                                .add(channels(norm, "bias", 0));
    Shape perChannel(weight.dim(), 1);
    perChannel[0] = -1;
    const at::ScalarType type = weight.scalar_type();
    const at::Tensor scaled = weight.mul(gain.to(at::kFloat).view(perChannel)).to(type);
    original.tensor.extent().release();

    return {model.addWeight(original.name + "_folded", Weight::Kind::Parameter, fromAten(scaled)),
            model.addWeight(childPath(parentPath(original.name), "bias_folded"),
                            Weight::Kind::Parameter, fromAten(bias.to(type)))};
}

} // namespace

Folds findFolds(const Model& model)
{
    const DataFlow flow(model.graph);
    const Aliasing aliasing(model.graph);
    Folds folds;
    for (const Node& layer : model.graph.nodes) {
        const Node* norm = foldableNorm(layer, model, flow, aliasing);
        const auto foldsAlike = [&](const Node* call) {
            const Node* other = foldableNorm(*call, model, flow, aliasing);
            return other != nullptr && foldKey(*call, *other) == foldKey(layer, *norm);
        };
        if (norm != nullptr &&
            std::ranges::all_of(flow.readers(layer.valueOf("weight")), foldsAlike)) {
            folds[layer.id] = norm->id;
        }
    }
    return folds;
}

Model withFolds(const Model& model, const Folds& folds, const Job& job)
{
    const DataFlow flow(model.graph);
    Model result = model;
    std::map<std::vector<std::string>, std::pair<std::string, std::string>> folded;
    std::set<std::string> absorbed;
    for (Node& layer : result.graph.nodes) {
        if (!folds.contains(layer.id)) {
            continue;
        }
        job.checkStop();
        const Node& norm = *flow.soleReader(layer.result());
        auto [weights, isNew] = folded.try_emplace(foldKey(layer, norm));
        if (isNew) {
            weights->second = addFoldedWeights(result, layer, norm);
        }
        layer.set("weight", Argument::tensor(weights->second.first));
        layer.set("bias", Argument::tensor(weights->second.second));
        layer.outputs = {Argument::tensor(norm.result())};
        absorbed.insert(norm.id);
    }
    std::erase_if(result.graph.nodes, [&](const Node& node) { return absorbed.contains(node.id); });
    result.dropUnusedWeights();
    return result;
}

} // namespace bitpress
