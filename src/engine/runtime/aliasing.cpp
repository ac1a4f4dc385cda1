#include "engine/runtime/aliasing.h"

#include "engine/runtime/operators.h"

namespace bitpress {
namespace {

/// Adds a subgraph's writes and views of its inputs to `effects`, as those of the node's operands.
void addEffectsOfBody(const Node& node, const Graph& body, Effects& effects)
{
    const Aliasing inner(body);
    const DataFlow flow(body);
    const std::vector<Argument> operands = operandsFor(node, body);
    for (size_t i = 0; i < operands.size(); ++i) {
        const auto* outside = operands[i].as<ValueRef>();
        const auto* inside = body.inputs[i].as<ValueRef>();
        if (outside == nullptr || inside == nullptr) {
            continue;
        }
        if (inner.isWritten(inside->name)) {
            effects.written.push_back(outside->name);
        }
        for (const std::string& view : inner.family(inside->name)) {
            if (flow.isOutput(view)) {
                effects.viewed.push_back(outside->name);
            }
        }
    }
}

} // namespace

Aliasing::Aliasing(const Graph& graph)
{
    std::vector<std::string> written;
    for (const Node& node : graph.nodes) {
        Effects effects = effectsOf(node);
        for (const Graph* body : node.subgraphs()) {
            addEffectsOfBody(node, *body, effects);
        }
        std::erase(effects.viewed, "");
        for (const std::string& source : effects.viewed) {
            for (const ValueRef& result : node.results()) {
                unite(source, result.name);
            }
        }
        written.insert(written.end(), effects.written.begin(), effects.written.end());
    }
    for (const std::string& value : written) {
        m_writtenRoots.insert(rootOf(value));
    }
}

bool Aliasing::isWritten(const std::string& value) const
{
    return m_writtenRoots.contains(rootOf(value));
}

std::vector<std::string> Aliasing::family(const std::string& value) const
{
    std::vector<std::string> members{rootOf(value)};
    for (const auto& [member, parent] : m_parents) {
        if (rootOf(parent) == members.front()) {
            members.push_back(member);
        }
    }
    return members;
}

const std::string& Aliasing::rootOf(const std::string& value) const
{
    const std::string* root = &value;
    for (auto link = m_parents.find(*root); link != m_parents.end(); link = m_parents.find(*root)) {
        root = &link->second;
    }
    return *root;
}

void Aliasing::unite(const std::string& a, const std::string& b)
{
    if (rootOf(a) != rootOf(b)) {
        m_parents.emplace(rootOf(b), rootOf(a));
    }
}

} // namespace bitpress
