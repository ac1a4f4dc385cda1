#include "engine/graph/layers.h"

#include <algorithm>

namespace bitpress {
namespace {

/// The path of the module that owns a layer. The call stack alone misses modules whose weights a
/// parent uses (MultiheadAttention's `out_proj`); the weight's name alone confuses tied weights.
std::string ownerOf(const Node& node, const Weight* weight, const Model& model)
{
    std::string caller = node.modulePath();
    if (weight == nullptr) {
        return caller;
    }
    std::optional<std::string> below;
    for (const Weight* alias : model.weights.overlapping(weight->tensor)) {
        const std::string owner = parentPath(alias->name);
        if (owner == caller) {
            return caller;
        }
        if (pathIsWithin(owner, caller) && (!below || alias == weight)) {
            below = owner;
        }
    }
    return below.value_or(caller);
}

const Weight* largestParameterOf(const Node& node, const Model& model)
{
    const Weight* largest = model.findWeight(node.valueOf("weight"));
    for (const ValueRef& value : node.reads()) {
        const Weight* read = model.findWeight(value.name);
        if (read != nullptr && read->kind == Weight::Kind::Parameter &&
            (largest == nullptr || read->tensor.count() > largest->tensor.count())) {
            largest = read;
        }
    }
    return largest;
}

/// The node that takes an operand, after the reshaping that a weight of more than two axes needs.
const Node& userOf(const Node& operand, const DataFlow& flow)
{
    const Node* reader = flow.readers(operand.result()).at(0);
    return reader->op() == "aten.reshape" ? userOf(*reader, flow) : *reader;
}

bool multipliesHiddenState(const std::string& value, const Node& user)
{
    const Argument* given = user.find("params");
    const std::vector<ValueRef> all =
        given != nullptr ? given->references() : std::vector<ValueRef>();
    // Each direction of each layer has w_ih and w_hh, and then perhaps their biases.
    const auto place = std::ranges::find(all, value, &ValueRef::name);
    return user.valueOf("w_hh") == value || (place != all.end() && (place - all.begin()) % 2 == 1);
}

} // namespace

LayerKind layerKindOf(const Node& node)
{
    static const std::map<std::string, LayerKind> kinds{
        {"aten.conv1d", LayerKind::Convolution},
        {"aten.conv2d", LayerKind::Convolution},
        {"aten.conv3d", LayerKind::Convolution},
        {"aten.convolution", LayerKind::Convolution},
        {"aten.conv_transpose1d", LayerKind::TransposedConvolution},
        {"aten.conv_transpose2d", LayerKind::TransposedConvolution},
        {"aten.conv_transpose3d", LayerKind::TransposedConvolution},
        {"aten.linear", LayerKind::Linear},
        {"aten.embedding", LayerKind::Embedding},
        {"operand.weight", LayerKind::Operand},
        {"aten.batch_norm", LayerKind::BatchNorm},
        {"aten.native_batch_norm", LayerKind::BatchNorm},
        {"aten._native_batch_norm_legit", LayerKind::BatchNorm},
        {"aten._native_batch_norm_legit_functional", LayerKind::BatchNorm},
        {"aten._native_batch_norm_legit_no_training", LayerKind::BatchNorm},
    };
    const auto found = kinds.find(node.op());
    if (found == kinds.end()) {
        return LayerKind::Other;
    }
    return node.integer("transposed", 0) != 0 ? LayerKind::TransposedConvolution : found->second;
}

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
        return rows.elementsAtExport() * weight.elementsAtExport();
    }
    const TensorInfo& along =
        graph.tensors.at(isMultiplying(layer.kind) ? layer.output : layer.input);
    return along.elementsAtExport() * weight.elementsAtExport() /
           static_cast<double>(weight.sizes[0].fixed().value_or(1));
}

std::vector<Layer> findLayers(const Model& model)
{
    const DataFlow flow(model.graph);
    std::vector<Layer> layers;
    std::set<std::string> users; // their operands stand for them
    for (const Node& node : model.graph.nodes) {
        const LayerKind kind = layerKindOf(node);
        const Weight* weight = kind == LayerKind::Other ? largestParameterOf(node, model)
                                                        : model.findWeight(node.valueOf("weight"));
        if (node.result().empty() || users.contains(node.id) ||
            (kind == LayerKind::Other && weight == nullptr)) {
            continue;
        }
        const Weight* bias = model.findWeight(node.valueOf("bias"));
        const Node& user = kind == LayerKind::Operand ? userOf(node, flow) : node;
        layers.push_back({.node = node.id,
                          .op = user.op(),
                          .kind = kind,
                          .modulePath = ownerOf(node, weight, model),
                          .input = user.valueOf("input"),
                          .output = node.result(),
                          .weight = weight != nullptr ? weight->value : "",
                          .bias = bias != nullptr ? bias->value : "",
                          .user = kind == LayerKind::Operand ? user.id : "",
                          .isRecurrence = multipliesHiddenState(node.result(), user)});
        users.insert(user.id);
    }
    return layers;
}

} // namespace bitpress
