#include "engine/algorithms/equalization/scale_region.h"

#include "engine/algorithms/equalization/gates.h"
#include "engine/graph/layer_settings.h"
#include "engine/plan/treatments.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

class Explorer {
public:
    Explorer(const Model& model, const DataFlow& flow, const Node& layer, bool passesGates)
        : m_graph(model.graph), m_flow(flow), m_passesGates(passesGates)
    {
        const auto [input, trailing] = inputChannelsOf(layer, m_graph);
        m_channelsLast = trailing == 0 && rankOf(input) != 2;
        m_channels = m_graph.tensors.at(input).sizes[rankOf(input) - 1 - trailing].fixed();
        m_pending.push_back(input);
    }

    std::optional<ScaleRegion> explore(std::set<ChannelKey>& refused)
    {
        while (!m_pending.empty()) {
            const std::string value = std::move(m_pending.back());
            m_pending.pop_back();
            if (!m_region.values.contains(keyOf(value)) &&
                (refused.contains(keyOf(value)) || !admit(value))) {
                refused.merge(m_region.values);
                return std::nullopt;
            }
            m_region.values.insert(keyOf(value));
        }
        return m_region;
    }

private:
    int64_t rankOf(const std::string& value) const { return m_graph.tensors.at(value).rank(); }

    ChannelKey keyOf(const std::string& value) const
    {
        return {value, m_channelsLast ? 0 : rankOf(value) - 2};
    }

    bool admit(const std::string& value)
    {
        const int64_t axis = m_channelsLast ? rankOf(value) - 1 : 1;
        const Node* producer = m_flow.producer(value);
        return producer != nullptr && !m_flow.isOutput(value) && m_channels && axis >= 0 &&
               axis < rankOf(value) &&
               m_graph.tensors.at(value).sizes[axis].fixed() == m_channels &&
               admitWriter(*producer) &&
               std::ranges::all_of(
                   m_flow.readers(value),
                   [&](const Node* reader) { return admitReader(*reader, value); });
    }

    bool admitWriter(const Node& node)
    {
        const bool isNorm = node.op() == "aten.layer_norm";
        if (!isNorm && !isMultiplying(layerKindOf(node))) {
            return pass(node);
        }
        m_region.writers.push_back(&node);
        const int64_t trailing = keyOf(node.result()).second;
        return !node.valueOf("weight").empty() &&
               rankOf(node.valueOf("weight")) == (isNorm ? 1 : trailing + 2) &&
               (!isNorm || trailing == 0);
    }

    bool admitReader(const Node& node, const std::string& value)
    {
        if (!isMultiplying(layerKindOf(node))) {
            const std::string gated = gatedOperandOf(node, m_flow);
            return node.op() == "aten.sym_size" ||
                   ((gated.empty() || gated == value) && pass(node));
        }
        m_region.readers.push_back(&node);
        return inputChannelsOf(node, m_graph) == keyOf(value);
    }

    /// Whether the node only drops or adds axes of length 1 after the channels.
    bool isSqueeze(const Node& node) const
    {
        const auto isBare = [&](const std::string& value) {
            const std::vector<Symbolic>& sizes = m_graph.tensors.at(value).sizes;
            return sizes.size() >= 2 && std::all_of(sizes.begin() + 2, sizes.end(),
                                                    [](auto& size) { return size.fixed() == 1; });
        };
        const std::string op = node.op();
        return (op == "aten.flatten" || op == "aten.view" || op == "aten.reshape") &&
               isBare(node.valueOf("self")) && isBare(node.result());
    }

    bool poolsEachMap(const Node& node) const
    {
        static const std::set<std::string> pools{"aten.max_pool2d", "aten.max_pool2d_with_indices",
                                                 "aten.avg_pool2d", "aten.adaptive_avg_pool2d",
                                                 "aten._adaptive_avg_pool2d"};
        return (pools.contains(node.op()) && rankOf(node.result()) == 4) ||
               isSpatialMean(node, m_graph);
    }

    bool pass(const Node& node)
    {
        static const std::set<std::string> elementwise{"aten.relu", "aten.leaky_relu", "aten.clone",
                                                       "aten.contiguous"};
        const bool isSum = node.target == "aten.add.Tensor" && !node.valueOf("other").empty();
        if (const std::string gated = gatedOperandOf(node, m_flow); !gated.empty()) {
            m_region.isGated = true;
            m_pending.insert(m_pending.end(), {gated, node.result()});
            return m_passesGates && rankOf(gated) == rankOf(node.result());
        }
        if (m_passesGates && isSelfGated(node)) {
            m_region.isGated = true;
            m_region.selfGated.insert(&node);
        } else if (const double cap = capOf(node).value_or(HUGE_VAL); cap < HUGE_VAL) {
            m_region.caps[node.result()] = cap;
        } else if (!isSum && !elementwise.contains(node.op()) &&
                   (m_channelsLast || !(poolsEachMap(node) || isSqueeze(node)))) {
            return false;
        }
        for (const ValueRef& operand : node.reads()) {
            if (operand.kind == ValueKind::Tensor) {
                m_pending.push_back(operand.name);
            }
        }
        m_pending.push_back(node.result());
        return m_flow.usesOnlyFirstResult(node) &&
               (!isSum || rankOf(node.valueOf("self")) == rankOf(node.valueOf("other")));
    }

    const Graph& m_graph;
    const DataFlow& m_flow;
    bool m_passesGates;
    /// If false, the channels are on axis 1.
    bool m_channelsLast = false;
    std::optional<int64_t> m_channels;
    std::vector<std::string> m_pending;
    ScaleRegion m_region;
};

} // namespace

std::optional<ScaleRegion> findScaleRegion(const Model& model, const DataFlow& flow,
                                           const Node& layer, bool passesGates,
                                           std::set<ChannelKey>& refused)
{
    return Explorer(model, flow, layer, passesGates).explore(refused);
}

} // namespace bitpress
