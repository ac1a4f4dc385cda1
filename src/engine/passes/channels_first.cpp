#include "engine/passes/channels_first.h"

#include "engine/passes/rewriting.h"
#include "engine/runtime/operators.h"

#include <algorithm>
#include <numeric>

namespace bitpress {
namespace {

Shape toChannelsLast(size_t rank)
{
    Shape order(rank);
    std::iota(order.begin(), order.end(), 1);
    order.front() = 0;
    order.back() = 1;
    return order;
}

Shape toChannelsFirst(size_t rank)
{
    Shape order(rank);
    std::iota(order.begin(), order.end(), -1);
    order[0] = 0;
    order[1] = static_cast<int64_t>(rank) - 1;
    return order;
}

bool ignoresOrderOfAxes(const Node& node)
{
    static const std::set<std::string> operators{
        "aten.abs",         "aten.add",       "aten.clamp",    "aten.clamp_max",  "aten.clamp_min",
        "aten.div",         "aten.elu",       "aten.erf",      "aten.exp",        "aten.gelu",
        "aten.hardsigmoid", "aten.hardswish", "aten.hardtanh", "aten.leaky_relu", "aten.maximum",
        "aten.minimum",     "aten.mul",       "aten.neg",      "aten.relu",       "aten.rsub",
        "aten.sigmoid",     "aten.silu",      "aten.softplus", "aten.sub",        "aten.tanh"};
    return operators.contains(node.op());
}

class PermuteSinker {
public:
    void operator()(const Trail& result, Emitter& emitter, Model& model)
    {
        const Node& node = *result.node();
        const Shape order = permutationOf(result);
        const auto twin = m_channelsFirst.find(node.valueOf("self"));
        if (order.size() >= 4 && twin != m_channelsFirst.end() &&
            order == toChannelsFirst(order.size())) {
            m_cancelled[node.result()] = twin->second;
        } else if (order.size() >= 4 && order == toChannelsLast(order.size())) {
            m_channelsFirst[node.result()] = node.valueOf("self");
        } else if (std::optional<Node> moved = onChannelsFirst(node, model)) {
            const size_t rank = result.sizes().size();
            const bool isMap = node.op() != "aten.mean" || node.integer("keepdim", 0) != 0;
            std::vector<Symbolic> sizes = result.sizes();
            std::rotate(sizes.begin() + 1, sizes.end() - 1, sizes.end());
            const std::string value =
                emitter.add(node.target, moved->inputs, describeTensor(result.info().dtype, sizes),
                            node.id + "_channels_first");
            if (isMap) {
                emitPermutation(emitter, m_channelsFirst[node.result()] = value,
                                toChannelsLast(rank));
            }
        }
    }

    /// What to read in place of each permute that only undoes another.
    std::map<std::string, std::string> cancelled() const
    {
        std::map<std::string, std::string> direct = m_cancelled;
        for (auto& [value, source] : direct) {
            while (m_cancelled.contains(source)) {
                source = m_cancelled.at(source);
            }
        }
        return direct;
    }

private:
    /// The node as it would read the channels-first twins of its operands, if it can.
    std::optional<Node> onChannelsFirst(Node node, Model& model) const
    {
        const std::vector<ValueRef> reads = node.reads();
        const auto hasTwin = [&](const ValueRef& value) {
            return m_channelsFirst.contains(value.name);
        };
        const auto map = std::ranges::find_if(reads, hasTwin);
        if (map == reads.end()) {
            return std::nullopt;
        }
        const size_t rank = model.graph.tensors.at(map->name).sizes.size();
        const bool fits = std::ranges::all_of(reads, [&](const ValueRef& value) {
            const size_t own = value.kind == ValueKind::Tensor
                                   ? model.graph.tensors.at(value.name).sizes.size()
                                   : 0;
            return hasTwin(value) ? own == rank
                                  : own <= rank && model.findWeight(value.name) != nullptr;
        });
        if (!fits || !moveAxisArguments(node, rank)) {
            return std::nullopt;
        }
        for (NamedArgument& input : node.inputs) {
            input.argument.renameValues([&](const std::string& value) {
                return hasTwin({value}) ? m_channelsFirst.at(value)
                                        : permutedWeight(value, rank, model);
            });
        }
        return node;
    }

    static std::string permutedWeight(const std::string& value, size_t rank, Model& model)
    {
        const Weight weight = *model.findWeight(value);
        Shape shape = weight.tensor.shape();
        shape.insert(shape.begin(), rank - shape.size(), 1);
        const Shape order = toChannelsFirst(rank);
        return model.addWeight(
            weight.name + "_channels_first", weight.kind,
            weight.tensor.reshaped(shape).permuted({order.begin(), order.end()}).clone());
    }

    static bool moveAxisArguments(Node& node, size_t rank)
    {
        const Shape places = toChannelsLast(rank);
        if (node.op() == "aten.cat") {
            node.set("dim", {places.at(node.integer("dim", 0))});
        } else if (node.op() == "aten.mean") { // only over all of the spatial axes
            Shape spatial(rank - 2);
            std::iota(spatial.begin(), spatial.end(), 1);
            if (node.integers("dim") != spatial) {
                return false;
            }
            node.set("dim", integerList({places.begin() + 1, places.end() - 1}));
        } else if (node.op() == "aten.pad" && node.text("mode", "") == "constant") {
            Shape pairs = node.integers("pad"); // from the last axis on
            pairs.resize(std::max(pairs.size(), 2 * (rank - 1)));
            std::rotate(pairs.begin(), pairs.begin() + 2,
                        pairs.begin() + static_cast<ptrdiff_t>(2 * (rank - 1)));
            node.set("pad", integerList(pairs));
        } else {
            return ignoresOrderOfAxes(node);
        }
        return true;
    }

    /// For each channels-last value, the same with its channels first.
    std::map<std::string, std::string> m_channelsFirst;
    std::map<std::string, std::string> m_cancelled;
};

} // namespace

Model withChannelsFirst(Model model)
{
    PermuteSinker sinker;
    Model moved = rewritten(model, std::ref(sinker));
    if (sinker.cancelled().empty()) {
        return model;
    }
    moved.graph.replaceReads(sinker.cancelled());
    removeDeadNodes(moved.graph);
    return moved;
}

} // namespace bitpress
