#include "engine/passes/frozen_norms.h"

#include "engine/graph/layers.h"
#include "engine/runtime/constants.h"

#include <algorithm>

namespace bitpress {
namespace {

/// The operand that `node` combines `value` with, if that is one constant for each channel.
std::optional<Tensor> perChannelOperand(const Node& node, const std::string& value,
                                        const Graph& graph, const ConstantValues& constants)
{
    const std::string other = node.valueOf(node.valueOf("self") == value ? "other" : "self");
    const TensorInfo& input = graph.tensors.at(value);
    if (!constants.contains(other) || !graph.tensors.contains(other) ||
        node.find("alpha") != nullptr || graph.tensors.at(other).dtype != DType::Float32 ||
        input.dtype != DType::Float32) {
        return std::nullopt;
    }
    const Tensor operand = constants.evaluate(other);
    const int64_t axis = operand.rank() - input.rank() + 1; // broadcasting aligns the last axes
    const bool fits = (axis == 0 || axis == 1) && operand.rank() > axis &&
                      operand.shape()[axis] == operand.count() &&
                      input.sizes[1].fixed() == operand.count();
    return fits ? std::optional(operand.reshaped({operand.count()}).clone()) : std::nullopt;
}

} // namespace

Model withFrozenNormsRestored(const Model& model)
{
    const DataFlow flow(model.graph);
    const ConstantValues constants(model);
    Model result = model;
    for (const Node& layer : model.graph.nodes) {
        const Node* scaling = layerKindOf(layer) == LayerKind::Convolution
                                  ? flow.soleReader(layer.result())
                                  : nullptr;
        const Node* shifting = scaling != nullptr && scaling->target == "aten.mul.Tensor"
                                   ? flow.soleReader(scaling->result())
                                   : nullptr;
        if (shifting == nullptr || shifting->target != "aten.add.Tensor") {
            continue;
        }
        const auto scale = perChannelOperand(*scaling, layer.result(), model.graph, constants);
        const auto shift = perChannelOperand(*shifting, scaling->result(), model.graph, constants);
        if (!scale || !shift) {
            continue;
        }
        const auto store = [&](const char* name, const Tensor& tensor) {
            return Argument::tensor(result.addWeight(childPath(shifting->modulePath(), name),
                                                     Weight::Kind::Buffer, tensor));
        };
        // The variance and epsilon add up to exactly 1. PyTorch wants an epsilon above 0.
        constexpr float epsilon = 1.0F / 1024;
        Node& norm = result.graph.nodes[shifting - model.graph.nodes.data()];
        norm.target = "aten.batch_norm.default";
        norm.inputs = {{"input", Argument::tensor(layer.result())},
                       {"weight", store("frozen_scale", *scale)},
                       {"bias", store("frozen_shift", *shift)},
                       {"running_mean", store("frozen_mean", {DType::Float32, scale->shape()})},
                       {"running_var",
                        store("frozen_var", Tensor::of(std::vector(scale->count(), 1 - epsilon)))},
                       {"training", {false}},
                       {"momentum", {0.0}},
                       {"eps", {double{epsilon}}},
                       {"cudnn_enabled", {false}}};
    }
    return result;
}

} // namespace bitpress
