#include "engine/passes/channel_groups.h"

#include "engine/graph/layers.h"
#include "engine/passes/channel_axes.h"
#include "engine/passes/channel_chain.h"
#include "engine/runtime/aten.h"

#include <algorithm>
#include <numeric>

namespace bitpress {
namespace {

using Units = std::vector<ChannelUnit>;

/// The entry of a reshape's or an expansion's sizes that gives the result's axis; else null.
template <typename SomeNode>
auto* sizeArgumentOf(SomeNode& node, int64_t axis)
{
    const auto given = std::ranges::find_if(node.inputs, [](const NamedArgument& input) {
        return input.name == "size" || input.name == "shape";
    });
    auto* list =
        given != node.inputs.end() ? std::get_if<ArgumentList>(&given->argument.value) : nullptr;
    return list != nullptr ? &list->items.at(axis) : nullptr;
}

bool isDepthwise(const Node& layer, const Graph& graph)
{
    const int64_t groups = layer.integer("groups", 1);
    const std::vector<Symbolic>& sizes = graph.tensors.at(layer.valueOf("weight")).sizes;
    return groups > 1 && sizes[0].fixed() == groups && sizes[1].fixed() == 1;
}

class ChannelTracer {
public:
    ChannelTracer(const Model& model, const std::function<bool(const Node&)>& mayNarrow)
        : m_model(model), m_graph(model.graph), m_flow(m_graph), m_mayNarrow(mayNarrow)
    {
    }

    ChannelGroups run()
    {
        for (const Node& node : m_graph.nodes) {
            const bool readsChannels = std::ranges::any_of(
                node.reads(), [&](const ValueRef& value) { return find(value.name) != nullptr; });
            if (isMultiplying(layerKindOf(node)) ? !passLayer(node)
                                                 : readsChannels && !pass(node)) {
                for (const ValueRef& value : node.reads()) {
                    fixValue(value.name, msg("%1 needs all of its channels").with(node.op()));
                }
            }
        }
        for (const auto& [value, channels] : m_found.values) {
            if (m_flow.isOutput(value)) {
                fix(channels.units, msg("its channels are the model's outputs"));
            }
        }
        for (const auto& [value, channels] : m_found.weights) {
            if (!isOwnedByClaimants(value, channels.axis)) {
                fix(channels.units, msg("a weight is shared"));
            }
        }
        return collect();
    }

private:
    int64_t rankOf(const std::string& value) const { return m_graph.tensors.at(value).rank(); }

    std::optional<int64_t> lengthOf(const std::string& value, int64_t axis) const
    {
        return m_graph.tensors.at(value).sizes.at(axis).fixed();
    }

    const ChannelAxis* find(const std::string& value) const
    {
        const auto found = m_found.values.find(value);
        return found != m_found.values.end() ? &found->second : nullptr;
    }

    ChannelUnit rootOf(ChannelUnit unit)
    {
        while (m_parents[unit] != unit) {
            unit = m_parents[unit] = m_parents[m_parents[unit]];
        }
        return unit;
    }

    Units newUnits(int64_t count)
    {
        Units units(count);
        std::iota(units.begin(), units.end(), static_cast<ChannelUnit>(m_parents.size()));
        m_parents.insert(m_parents.end(), units.begin(), units.end());
        return units;
    }

    void unite(const Units& first, const Units& second)
    {
        for (size_t i = 0; i < first.size(); ++i) {
            m_parents[rootOf(first[i])] = rootOf(second.at(i));
        }
    }

    Units fix(const Units& units, const Message& reason)
    {
        m_fixed.emplace_back(units, reason);
        return units;
    }

    void fixValue(const std::string& value, const Message& reason)
    {
        if (const ChannelAxis* channels = find(value)) {
            fix(channels->units, reason);
        }
    }

    /// The value's units if they lie along that axis; else units that are fixed.
    Units unitsAlong(const std::string& value, int64_t axis, const Node& reader)
    {
        const ChannelAxis* channels = find(value);
        if (channels != nullptr && channels->axis == axis) {
            return channels->units;
        }
        fixValue(value, msg("%1 needs all of its channels").with(reader.op()));
        return fix(newUnits(lengthOf(value, axis).value_or(0)),
                   msg("its channels meet others that have to stay"));
    }

    /// Gives the units to a stored weight's axis. False if the value is computed instead.
    bool claim(const std::string& value, int64_t axis, const Units& units, const Node& node)
    {
        if (m_model.findWeight(value) == nullptr || lengthOf(value, axis) != std::ssize(units)) {
            return value.empty();
        }
        std::set<const Node*>& claimants = m_claimants[{value, axis}];
        for (auto [own, end] = m_found.weights.equal_range(value); own != end; ++own) {
            if (own->second.axis == axis) {
                unite(own->second.units, units);
            }
        }
        if (claimants.empty()) {
            m_found.weights.insert({value, {axis, units}});
        }
        claimants.insert(&node);
        return true;
    }

    bool isOwnedByClaimants(const std::string& value, int64_t axis) const
    {
        const std::set<const Node*>& claimants = m_claimants.at({value, axis});
        return isReadOnlyBy(m_model, m_flow, *m_model.findWeight(value),
                            [&](const Node& reader) { return claimants.contains(&reader); });
    }

    bool passLayer(const Node& layer)
    {
        const std::string input = layer.valueOf("input");
        const Weight* weight = m_model.findWeight(layer.valueOf("weight"));
        if (weight == nullptr || weight->tensor.rank() < 2 ||
            weight->tensor.dtype() != DType::Float32) {
            return false;
        }
        const bool depthwise = isDepthwise(layer, m_graph);
        if (layer.integer("groups", 1) > 1 && !depthwise) {
            m_found.obstacles[layer.id] = msg("it is a grouped convolution");
            return false;
        }
        const int64_t behind = weight->tensor.rank() - 1;
        const Units inputs = unitsAlong(input, rankOf(input) - behind, layer);
        const Units outputs = depthwise ? inputs : newUnits(weight->tensor.shape()[0]);
        m_found.values[layer.result()] = {rankOf(layer.result()) - behind, outputs};
        if (!claim(weight->value, 0, outputs, layer) ||
            !claim(layer.valueOf("bias"), 0, outputs, layer) || !m_mayNarrow(layer)) {
            fix(outputs, msg("its channels meet others that have to stay"));
        }
        m_roles.push_back(
            {&layer, depthwise ? &ChannelGroup::depthwise : &ChannelGroup::writers, outputs});
        if (!depthwise) {
            m_roles.push_back({&layer, &ChannelGroup::readers, inputs});
        }
        return depthwise || claim(weight->value, 1, inputs, layer);
    }

    /// For a node whose operands broadcast, at least along all but their last `ownAxes`.
    bool join(const Node& node, int64_t ownAxes)
    {
        const std::string result = node.result();
        std::optional<ChannelAxis> joined;
        for (const ValueRef& value : node.reads()) {
            if (const ChannelAxis* own = find(value.name);
                own != nullptr && own->units.size() > 1) {
                joined = {own->axis + rankOf(result) - rankOf(value.name), own->units};
            }
        }
        if (!joined || joined->axis < 0 || joined->axis >= rankOf(result) - ownAxes) {
            return false;
        }
        for (const ValueRef& value : node.reads()) {
            if (value.kind != ValueKind::Tensor) {
                continue;
            }
            const int64_t axis = joined->axis + rankOf(value.name) - rankOf(result);
            if (axis < 0 || lengthOf(value.name, axis) == 1) {
                fixValue(value.name, msg("%1 needs all of its channels").with(node.op()));
            } else if (lengthOf(value.name, axis) != std::ssize(joined->units)) {
                return false;
            } else if (!claim(value.name, axis, joined->units, node)) {
                unite(unitsAlong(value.name, axis, node), joined->units);
            }
        }
        m_found.values[result] = *joined;
        return true;
    }

    bool concatenate(const Node& node)
    {
        const int64_t rank = rankOf(node.result());
        const int64_t along = (node.integer("dim", 0) + rank) % rank;
        const std::vector<ValueRef> parts = node.reads();
        const int64_t axis =
            find(std::ranges::find_if(
                     parts, [&](const ValueRef& part) { return find(part.name) != nullptr; })
                     ->name)
                ->axis;
        ChannelAxis joined{axis};
        for (const ValueRef& part : parts) {
            if (rankOf(part.name) != rank || !lengthOf(part.name, axis)) {
                return false;
            }
            const Units units = unitsAlong(part.name, axis, node);
            if (along == axis || joined.units.empty()) {
                joined.units.insert(joined.units.end(), units.begin(), units.end());
            } else {
                unite(units, joined.units);
            }
        }
        m_found.values[node.result()] = joined;
        return true;
    }

    bool move(const Node& node)
    {
        const ChannelAxis* channels = find(node.valueOf("self"));
        const auto moved =
            channels != nullptr ? followAxis(node, m_graph, channels->axis) : std::nullopt;
        if (!moved || (node.op() != "aten.unbind" && !m_flow.usesOnlyFirstResult(node))) {
            return false;
        }
        const Argument* size = sizeArgumentOf(node, moved->axis);
        const int64_t length = lengthOf(node.result(), moved->axis).value_or(0);
        if (length == 0 || (size != nullptr && !size->number())) {
            return false;
        }
        ChannelAxis result{moved->axis, newUnits(length)};
        for (int64_t i = 0; i < std::ssize(channels->units) * moved->repeats; ++i) {
            unite({result.units[i / moved->merged % length]},
                  {channels->units[i / moved->repeats]});
        }
        for (const ValueRef& value : node.results()) {
            m_found.values[value.name] = result;
        }
        return true;
    }

    bool pass(const Node& node)
    {
        const std::string op = node.op();
        if (op == "aten.sym_size") {
            const std::string self = node.valueOf("self");
            return (node.integer("dim", 0) + rankOf(self)) % rankOf(self) != find(self)->axis;
        }
        if (layerKindOf(node) == LayerKind::BatchNorm) {
            const Units units = unitsAlong(node.valueOf("input"), 1, node);
            m_found.values[node.result()] = {1, units};
            return m_flow.usesOnlyFirstResult(node) &&
                   std::ranges::all_of(
                       std::array{"weight", "bias", "running_mean", "running_var"},
                       [&](const char* name) { return claim(node.valueOf(name), 0, units, node); });
        }
        if (op == "aten.matmul" || op == "aten.scaled_dot_product_attention") {
            return join(node, 2);
        }
        if (op == "aten.cat") {
            return concatenate(node);
        }
        return isElementwise(node) ? join(node, 0) : move(node);
    }

    ChannelGroups collect()
    {
        std::map<ChannelUnit, const Message*> reasons;
        for (const auto& [units, reason] : m_fixed) {
            for (const ChannelUnit unit : units) {
                reasons.try_emplace(rootOf(unit), &reason);
            }
        }
        std::map<ChannelUnit, ChannelGroup> alone;
        for (const auto& [layer, role, units] : m_roles) {
            for (const ChannelUnit unit : units) {
                if (const auto reason = reasons.find(rootOf(unit)); reason == reasons.end()) {
                    (alone[rootOf(unit)].*role).insert(layer->id);
                } else if (role != &ChannelGroup::readers) {
                    m_found.obstacles.try_emplace(layer->id, *reason->second);
                }
            }
        }
        std::map<std::set<std::string>, size_t> places;
        std::map<ChannelUnit, ChannelUnit> numbers;
        for (const auto& [root, own] : alone) {
            const auto [place, isNew] = places.try_emplace(own.writers, m_found.groups.size());
            ChannelGroup& group =
                isNew ? m_found.groups.emplace_back(own) : m_found.groups[place->second];
            group.units.push_back(numbers[root] = m_found.unitCount++);
        }
        const auto renumber = [&](auto& entry) {
            for (ChannelUnit& unit : entry.second.units) {
                const auto number = numbers.find(rootOf(unit));
                unit = number != numbers.end() ? number->second : fixedUnit;
            }
        };
        std::ranges::for_each(m_found.values, renumber);
        std::ranges::for_each(m_found.weights, renumber);
        return std::move(m_found);
    }

    struct Role {
        const Node* layer;
        std::set<std::string> ChannelGroup::* role;
        Units units;
    };

    const Model& m_model;
    const Graph& m_graph;
    DataFlow m_flow;
    const std::function<bool(const Node&)>& m_mayNarrow;
    /// A union-find forest over the units.
    Units m_parents;
    std::vector<std::pair<Units, Message>> m_fixed;
    std::vector<Role> m_roles;
    std::map<std::pair<std::string, int64_t>, std::set<const Node*>> m_claimants;
    ChannelGroups m_found;
};

} // namespace

std::vector<int64_t> ChannelAxis::indicesFor(const std::vector<int64_t>& copies) const
{
    std::vector<int64_t> indices;
    for (int64_t i = 0; i < std::ssize(units); ++i) {
        indices.insert(indices.end(), units[i] == fixedUnit ? 1 : copies[units[i]], i);
    }
    return indices;
}

std::vector<int64_t> ChannelGroups::indicesOf(const std::string& weight, int64_t axis,
                                              const std::vector<int64_t>& copies) const
{
    for (auto [own, end] = weights.equal_range(weight); own != end; ++own) {
        if (own->second.axis == axis) {
            return own->second.indicesFor(copies);
        }
    }
    return {};
}

ChannelGroups findChannelGroups(const Model& model,
                                const std::function<bool(const Node&)>& mayNarrow)
{
    return ChannelTracer(model, mayNarrow).run();
}

Model withChannels(Model model, const ChannelGroups& found, const std::vector<int64_t>& copies)
{
    std::set<std::string> summed;
    for (Node& node : model.graph.nodes) {
        const auto channels = found.values.find(node.result());
        if (channels == found.values.end()) {
            continue;
        }
        const int64_t length = std::ssize(channels->second.indicesFor(copies));
        if (!isMultiplying(layerKindOf(node))) {
            Argument* size = sizeArgumentOf(node, channels->second.axis);
            if (size != nullptr && size->number() != -1) {
                *size = {length};
            }
        } else if (isDepthwise(node, model.graph)) {
            node.set("groups", {length});
        } else {
            summed.insert(node.valueOf("weight"));
        }
    }
    for (const auto& [value, channels] : found.values) {
        model.graph.tensors.at(value).sizes[channels.axis] = {
            std::ssize(channels.indicesFor(copies))};
    }
    for (const auto& [value, channels] : found.weights) {
        const std::vector<int64_t> indices = channels.indicesFor(copies);
        if (indices.size() == channels.units.size() &&
            std::ranges::adjacent_find(indices) == indices.end()) {
            continue;
        }
        const at::Tensor kept = toAten(model.findWeight(value)->tensor)
                                    .index_select(channels.axis, toAten(Tensor::of(indices)));
        for (int64_t i = 1; channels.axis == 1 && summed.contains(value) && i < std::ssize(indices);
             ++i) {
            if (indices[i] == indices[i - 1]) {
                kept.select(1, i).zero_();
            }
        }
        replaceWeight(model, value, fromAten(kept.contiguous()));
    }
    return model;
}

} // namespace bitpress
