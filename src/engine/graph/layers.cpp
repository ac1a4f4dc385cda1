#include "engine/graph/layers.h"

#include <algorithm>

namespace bitpress {
namespace {

/// The stored weights in scope, by the name that the current graph uses for them.
using Scope = std::map<std::string, const Weight*>;

const Weight* lookUp(const Scope& scope, const std::string& value)
{
    const auto found = scope.find(value);
    return found == scope.end() ? nullptr : found->second;
}

/// The path of the module that owns a layer. The call stack alone misses modules whose weights a
/// parent uses (MultiheadAttention's `out_proj`); the weight's name alone confuses tied weights.
std::string ownerOf(const Node& node, const Weight* weight, const Model& model)
{
    std::string caller = node.modulePath();
    if (weight == nullptr) {
        return caller;
    }
    std::optional<std::string> below;
    for (const Weight& alias : model.weights) {
        if (&alias != weight && !alias.tensor.overlaps(weight->tensor)) {
            continue;
        }
        const std::string owner = parentPath(alias.name);
        if (owner == caller) {
            return caller;
        }
        if (pathIsWithin(owner, caller) && (!below || &alias == weight)) {
            below = owner;
        }
    }
    return below.value_or(caller);
}

void collect(const Graph& graph, const Scope& scope, const std::string& enclosingOp,
             const Model& model, std::vector<Layer>& layers)
{
    for (const Node& node : graph.nodes) {
        for (const Graph* body : node.subgraphs()) {
            Scope inner;
            const std::vector<Argument> operands = operandsFor(node, *body);
            for (size_t i = 0; i < operands.size(); ++i) {
                const auto* outside = operands[i].as<ValueRef>();
                const auto* inside = body->inputs[i].as<ValueRef>();
                if (outside != nullptr && inside != nullptr) {
                    inner[inside->name] = lookUp(scope, outside->name);
                }
            }
            collect(*body, inner, enclosingOp.empty() ? node.op() : enclosingOp, model, layers);
        }
        if (!node.subgraphs().empty() || node.result().empty()) {
            continue;
        }

        Layer layer{.node = node.id, .op = node.op(), .kind = layerKindOf(node)};
        const Weight* weight = lookUp(scope, node.valueOf("weight"));
        if (layer.kind == LayerKind::Other) {
            for (const ValueRef& value : node.reads()) {
                const Weight* read = lookUp(scope, value.name);
                if (read != nullptr && read->kind == Weight::Kind::Parameter &&
                    (weight == nullptr || read->tensor.count() > weight->tensor.count())) {
                    weight = read;
                }
            }
            if (weight == nullptr) {
                continue;
            }
        }
        const Weight* bias = lookUp(scope, node.valueOf("bias"));
        layer.modulePath = ownerOf(node, weight, model);
        layer.weight = weight != nullptr ? weight->value : "";
        layer.bias = bias != nullptr ? bias->value : "";
        layer.enclosingOp = enclosingOp;
        if (enclosingOp.empty()) {
            layer.input = node.valueOf("input");
            layer.output = node.result();
        }
        layers.push_back(std::move(layer));
    }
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

std::vector<Layer> findLayers(const Model& model)
{
    Scope scope;
    for (const Weight& weight : model.weights) {
        scope[weight.value] = &weight;
    }
    std::vector<Layer> layers;
    collect(model.graph, scope, "", model, layers);
    return layers;
}

} // namespace bitpress
