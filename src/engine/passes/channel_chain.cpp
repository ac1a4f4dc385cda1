#include "engine/passes/channel_chain.h"

#include "engine/graph/layers.h"
#include "engine/runtime/aten.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Whether an operator on one tensor leaves zeros zero; nothing if it mixes channels.
std::optional<bool> keepsZeros(const Node& node)
{
    static const std::set<std::string> keeping{
        "aten.relu",  "aten.relu6",      "aten.leaky_relu", "aten.gelu",
        "aten.silu",  "aten.mish",       "aten.hardswish",  "aten.elu",
        "aten.selu",  "aten.tanh",       "aten.erf",        "aten.square",
        "aten.clone", "aten.contiguous", "aten.mul",        "aten.div"};
    static const std::set<std::string> shifting{"aten.sigmoid", "aten.hardsigmoid", "aten.softplus",
                                                "aten.add", "aten.sub"};
    const std::string op = node.op();
    if (op == "aten.hardtanh") {
        return node.number("min_val", -1) <= 0 && node.number("max_val", 1) >= 0;
    }
    if (node.target == "aten.pow.Tensor_Scalar") {
        return node.number("exponent", 1) > 0;
    }
    return keeping.contains(op) ? std::optional(true)
                                : (shifting.contains(op) ? std::optional(false) : std::nullopt);
}

bool worksOnEachMap(const Node& node)
{
    const std::string op = node.op();
    return op.find("_pool") != std::string::npos || op.starts_with("aten.upsample_");
}

class Follower {
public:
    Follower(const Model& model, const DataFlow& flow, const Node& layer)
        : m_model(model), m_flow(flow),
          m_channels(model.findWeight(layer.valueOf("weight"))->tensor.shape()[0])
    {
    }

    std::variant<ChannelChain, Message> follow(const Node& layer)
    {
        if (layer.integer("groups", 1) != 1 || !claim(layer, {"weight", "bias"}, 0)) {
            return msg("it is grouped, or shares its weight");
        }
        track(layer.result(), channelAxisOf(layer, layer.result()), true);
        for (const Node& node : std::span(&layer + 1, std::to_address(m_model.graph.nodes.end()))) {
            if (std::ranges::any_of(node.reads(),
                                    [&](const ValueRef& v) { return m_zero.contains(v.name); }) &&
                !pass(node)) {
                return node.op() == "aten.add" ? msg("they meet other channels in an addition")
                                               : msg("%1 needs all of them").with(node.op());
            }
        }
        if (std::ranges::any_of(m_zero,
                                [&](const auto& value) { return m_flow.isOutput(value.first); })) {
            return msg("the model returns them");
        }
        return m_chain;
    }

private:
    int64_t rankOf(const std::string& value) const
    {
        return m_model.graph.tensors.at(value).rank();
    }

    int64_t channelAxisOf(const Node& layer, const std::string& value) const
    {
        return rankOf(value) - (rankOf(layer.valueOf("weight")) - 1);
    }

    bool track(const std::string& value, int64_t axis, bool zero)
    {
        m_chain.values[value] = axis;
        m_zero[value] = zero;
        return true;
    }

    bool claim(const Node& node, std::initializer_list<const char*> arguments, int64_t axis)
    {
        return std::ranges::all_of(arguments, [&](const char* argument) {
            const std::string value = node.valueOf(argument);
            return value.empty() || (isPrivateWeight(m_model, m_flow, value) &&
                                     m_chain.weights.emplace(value, axis).second);
        });
    }

    bool passLayer(const Node& node, LayerKind kind)
    {
        const std::string input = node.valueOf("input");
        if (!m_zero.contains(input)) {
            return false;
        }
        const int64_t axis = m_chain.values.at(input);
        if (kind == LayerKind::BatchNorm) {
            return axis == 1 && m_flow.usesOnlyFirstResult(node) &&
                   claim(node, {"weight", "bias", "running_mean", "running_var"}, 0) &&
                   track(node.result(), axis, true);
        }
        if (axis != channelAxisOf(node, input)) {
            return false;
        }
        const int64_t groups = node.integer("groups", 1);
        if (groups == 1) {
            return m_zero.at(input) && claim(node, {"weight"}, 1);
        }
        m_chain.countingNodes.insert(node.id);
        return groups == m_channels &&
               m_model.graph.tensors.at(node.result()).sizes[axis].fixed() == m_channels &&
               claim(node, {"weight", "bias"}, 0) && track(node.result(), axis, true);
    }

    bool passReshape(const Node& node, const std::string& input)
    {
        const TensorInfo& result = m_model.graph.tensors.at(node.result());
        m_chain.countingNodes.insert(node.id);
        return m_chain.values.at(input) == rankOf(input) - 1 && result.rank() > 0 &&
               result.sizes.back().fixed() == m_channels &&
               track(node.result(), result.rank() - 1, m_zero.at(input));
    }

    bool pass(const Node& node)
    {
        const LayerKind kind = layerKindOf(node);
        if (kind == LayerKind::Convolution || kind == LayerKind::Linear ||
            kind == LayerKind::BatchNorm) {
            return passLayer(node, kind);
        }
        const std::string self = node.valueOf(node.find("self") != nullptr ? "self" : "input");
        const std::string other = node.valueOf("other");
        if (!m_zero.contains(self) || !m_flow.usesOnlyFirstResult(node)) {
            return false;
        }
        const int64_t axis = m_chain.values.at(self);
        const std::string op = node.op();
        if (op == "aten.sym_size") {
            return (node.integer("dim", 0) + rankOf(self)) % rankOf(self) != axis;
        }
        if (node.target == "aten.view.default" || op == "aten.reshape") {
            return passReshape(node, self);
        }
        if (!other.empty()) { // both sides of a composed activation, such as x × sigmoid(x)
            return m_zero.contains(other) && m_chain.values.at(other) == axis &&
                   (op == "aten.mul" || op == "aten.add") &&
                   track(node.result(), axis,
                         op == "aten.mul" ? m_zero[self] || m_zero[other]
                                          : m_zero[self] && m_zero[other]);
        }
        const std::optional<bool> keeps = worksOnEachMap(node) && axis == 1 && rankOf(self) == 4
                                              ? std::optional(true)
                                              : keepsZeros(node);
        return keeps && track(node.result(), axis, *keeps && m_zero[self]);
    }

    const Model& m_model;
    const DataFlow& m_flow;
    int64_t m_channels;
    ChannelChain m_chain;
    /// For each value of the chain, whether a pruned channel is zero there.
    std::map<std::string, bool> m_zero;
};

} // namespace

bool isPrivateWeight(const Model& model, const DataFlow& flow, const std::string& value)
{
    const Weight* weight = model.findWeight(value);
    return weight != nullptr && flow.soleReader(value) != nullptr &&
           std::ranges::none_of(
               model.weights.overlapping(weight->tensor),
               [&](const Weight* other) { return other != weight && flow.isUsed(other->value); });
}

bool isReadOnlyBy(const Model& model, const DataFlow& flow, const Weight& weight,
                  const std::function<bool(const Node&)>& test)
{
    return flow.isUsed(weight.value) && !flow.isOutput(weight.value) &&
           std::ranges::all_of(flow.readers(weight.value),
                               [&](const Node* reader) { return test(*reader); }) &&
           std::ranges::none_of(model.weights.overlapping(weight.tensor), [&](const Weight* other) {
               return other != &weight && flow.isUsed(other->value);
           });
}

void replaceWeight(Model& model, const std::string& value, const Tensor& tensor)
{
    const Tensor old = model.findWeight(value)->tensor;
    for (const Weight* weight : model.weights.overlapping(old)) {
        if (weight->tensor.identity() == old.identity()) { // tied weights stay tied
            model.weights.setTensor(weight->value, tensor);
            model.graph.tensors[weight->value] = TensorInfo::of(tensor);
        }
    }
}

std::variant<ChannelChain, Message> findChannelChain(const Model& model, const DataFlow& flow,
                                                     const Node& layer)
{
    return Follower(model, flow, layer).follow(layer);
}

void keepChannels(Model& model, const ChannelChain& chain, const std::vector<int64_t>& kept)
{
    const at::Tensor indices = toAten(Tensor::of(kept));
    const int64_t count = std::ssize(kept);
    for (const auto& [value, axis] : chain.weights) {
        replaceWeight(
            model, value,
            fromAten(toAten(model.findWeight(value)->tensor).index_select(axis, indices)));
    }
    for (const auto& [value, axis] : chain.values) {
        model.graph.tensors.at(value).sizes[axis] = {count};
    }
    for (Node& node : model.graph.nodes) {
        if (!chain.countingNodes.contains(node.id)) {
            continue;
        }
        for (NamedArgument& input : node.inputs) {
            if (input.name == "groups") {
                input.argument = {count};
            } else if (input.name == "size" || input.name == "shape") {
                Argument& last = std::get<ArgumentList>(input.argument.value).items.back();
                last = last.number() == -1 ? last : Argument{count};
            }
        }
    }
}

} // namespace bitpress
