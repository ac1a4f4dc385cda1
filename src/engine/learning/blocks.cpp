#include "engine/learning/blocks.h"

#include "engine/graph/layers.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Layers can make up for each other only within a block, but its memory grows with their number.
constexpr size_t fewestLayersInBlock = 4;
constexpr size_t mostLayersInBlock = 14;

struct Cut {
    size_t position = 0;
    /// The affected values that are live there, and their elements.
    int64_t values = 0;
    double elements = 0;
};

/// For the stretch before each layer, the latest place at which the least is live.
std::vector<Cut> cutsBeforeLayers(const Graph& graph, const std::set<std::string>& affected)
{
    std::vector<Cut> cuts;
    std::set<std::string> live;
    Cut here;
    const auto change = [&](const std::string& value, int sign) {
        here.values += sign;
        here.elements += sign * graph.tensors.at(value).elementsAtExport();
    };
    const auto need = [&](const std::vector<ValueRef>& values) {
        for (const ValueRef& value : values) {
            if (affected.contains(value.name) && live.insert(value.name).second) {
                change(value.name, 1);
            }
        }
    };
    for (const Argument& output : graph.outputs) {
        need(output.references());
    }
    for (size_t i = graph.nodes.size(); i-- > 0;) {
        for (const ValueRef& value : graph.nodes[i].results()) {
            if (live.erase(value.name) > 0) {
                change(value.name, -1);
            }
        }
        need(graph.nodes[i].reads());
        here.position = i;
        if (isMultiplying(layerKindOf(graph.nodes[i]))) {
            cuts.push_back(here);
        } else if (!cuts.empty() && here.values < cuts.back().values) {
            cuts.back() = here;
        }
    }
    std::ranges::reverse(cuts);
    return cuts;
}

} // namespace

std::set<std::string> valuesAffectedBy(const Graph& graph, const std::set<std::string>& learned)
{
    std::set<std::string> affected;
    for (const Node& node : graph.nodes) {
        if (std::ranges::none_of(node.reads(), [&](const ValueRef& value) {
                return learned.contains(value.name) || affected.contains(value.name);
            })) {
            continue;
        }
        for (const ValueRef& value : node.results()) {
            const auto info = graph.tensors.find(value.name);
            if (info != graph.tensors.end() && isFloating(info->second.dtype)) {
                affected.insert(value.name);
            }
        }
    }
    return affected;
}

std::vector<size_t> findBlocks(const Graph& graph, const std::set<std::string>& affected)
{
    const std::vector<Cut> cuts = cutsBeforeLayers(graph, affected);
    std::vector<size_t> starts{0};
    for (size_t first = 0; first + fewestLayersInBlock < cuts.size();) {
        const size_t end = std::min(first + mostLayersInBlock + 1, cuts.size());
        size_t best = first + fewestLayersInBlock;
        for (size_t i = best + 1; i < end; ++i) {
            // Moves on through a layer that narrows, such as a MobileNet's projection.
            const bool narrows = i == best + 1 && cuts[i].values == cuts[best].values &&
                                 cuts[i].elements < cuts[best].elements;
            best = narrows || cuts[i].values < cuts[best].values ? i : best;
        }
        starts.push_back(cuts[best].position);
        first = best;
    }
    starts.push_back(graph.nodes.size());
    return starts;
}

} // namespace bitpress
