#include "engine/graph/batch_axis.h"

#include "engine/graph/layers.h"

#include <algorithm>

namespace bitpress {
namespace {

bool isIndexType(DType dtype)
{
    return dtype == DType::Int64 || dtype == DType::Int32;
}

/// The input whose first axis would be the batch: the first with a dynamic one, or else the first.
std::string leaderOf(const Graph& graph)
{
    std::string leader;
    for (const Argument& input : graph.inputs) {
        const auto* value = input.as<ValueRef>();
        if (value == nullptr || value->kind != ValueKind::Tensor ||
            graph.tensors.at(value->name).rank() == 0) {
            continue;
        }
        if (!graph.tensors.at(value->name).sizes[0].fixed()) {
            return value->name;
        }
        leader = leader.empty() ? value->name : leader;
    }
    return leader;
}

/// The value that chooses among the rows of "self"; empty if the node does no such thing.
std::string rowIndexOf(const Node& node)
{
    if (const Argument* indices = node.find("indices")) {
        const auto* list = indices->as<ArgumentList>();
        const auto* first =
            list != nullptr && !list->items.empty() ? list->items[0].as<ValueRef>() : nullptr;
        return first != nullptr ? first->name : "";
    }
    const Argument* axis = node.find("dim");
    return axis != nullptr && axis->number() == 0 ? node.valueOf("index") : "";
}

class BatchAxisSearch {
public:
    BatchAxisSearch(const Graph& graph, const std::string& leader)
        : m_graph(graph), m_length(graph.tensors.at(leader).sizes[0]), m_fromLeader{leader}
    {
        for (const Argument& input : graph.inputs) {
            markIndices(input.references());
        }
    }

    bool findsOtherUse()
    {
        return std::ranges::any_of(m_graph.nodes, [&](const Node& node) {
            const bool isOther = indexesRows(node) || takesItAsOtherAxis(node);
            follow(node);
            return isOther;
        });
    }

private:
    void markIndices(const std::vector<ValueRef>& values)
    {
        for (const auto& [name, kind] : values) {
            if (const auto info = m_graph.tensors.find(name);
                info != m_graph.tensors.end() && isIndexType(info->second.dtype)) {
                m_givenIndices.insert(name);
            }
        }
    }

    void follow(const Node& node)
    {
        const auto readsFrom = [&](const std::set<std::string>& values) {
            return std::ranges::any_of(node.reads(),
                                       [&](const ValueRef& v) { return values.contains(v.name); });
        };
        if (readsFrom(m_fromLeader)) {
            for (const ValueRef& result : node.results()) {
                m_fromLeader.insert(result.name);
            }
        }
        // Only rearranged indices count: a model may sort its batch by the samples' lengths.
        static const std::set<std::string> rearranging{
            "aten.select",    "aten.slice",   "aten.unbind",    "aten.view",   "aten.reshape",
            "aten.unsqueeze", "aten.expand",  "aten.expand_as", "aten.repeat", "aten.cat",
            "aten.t",         "aten.numpy_T", "aten.transpose", "aten.to",     "aten.contiguous"};
        if (rearranging.contains(node.op()) && readsFrom(m_givenIndices)) {
            markIndices(node.results());
        }
    }

    bool indexesRows(const Node& node) const
    {
        const std::string rows = node.valueOf("self");
        return m_givenIndices.contains(rowIndexOf(node)) && m_fromLeader.contains(rows) &&
               m_graph.tensors.at(rows).rank() > 0 &&
               m_graph.tensors.at(rows).sizes[0].sameAs(m_length);
    }

    /// Only the first convolution or recurrent layer is asked, since later ones may see crops.
    bool takesItAsOtherAxis(const Node& node)
    {
        const std::string input = node.valueOf("input");
        const bool isConvolution = layerKindOf(node) == LayerKind::Convolution;
        if ((!isConvolution && node.find("batch_first") == nullptr) ||
            !m_fromLeader.contains(input) || std::exchange(m_hasSeenLayer, true)) {
            return false;
        }
        const std::vector<Symbolic>& sizes = m_graph.tensors.at(input).sizes;
        if (isConvolution) {
            const bool isUnbatched =
                std::ssize(sizes) < m_graph.tensors.at(node.valueOf("weight")).rank();
            const auto isIt = std::bind_front(&Symbolic::sameAs, m_length);
            return m_length.fixed() != 1 &&
                   (isUnbatched || (sizes.at(0).fixed() == 1 && std::ranges::any_of(sizes, isIt)));
        }
        const size_t time = node.find("batch_first")->number() == 0 ? 0 : 1;
        return sizes.at(time).sameAs(m_length) && !sizes.at(1 - time).sameAs(m_length);
    }

    const Graph& m_graph;
    Symbolic m_length;
    std::set<std::string> m_fromLeader;
    std::set<std::string> m_givenIndices;
    bool m_hasSeenLayer = false;
};

} // namespace

bool lacksBatchAxis(const Graph& graph)
{
    const std::string leader = leaderOf(graph);
    return leader.empty() || BatchAxisSearch(graph, leader).findsOtherUse();
}

} // namespace bitpress
