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

bool wasContiguous(const TensorInfo& info)
{
    double expected = 1;
    for (size_t axis = std::min(info.sizes.size(), info.strides.size()); axis-- > 0;) {
        const auto* size = std::get_if<int64_t>(&info.sizes[axis].hint);
        const auto* stride = std::get_if<int64_t>(&info.strides[axis].hint);
        if (size == nullptr || stride == nullptr) {
            return true;
        }
        if (*size > 1 && static_cast<double>(*stride) != expected) {
            return false;
        }
        expected *= static_cast<double>(*size);
    }
    return true;
}

bool isCopy(const Node& node, const Graph& graph)
{
    static const std::set<std::string> mayCopy{"aten.to",      "aten.type_as", "aten.contiguous",
                                               "aten.reshape", "aten.flatten", "aten.reshape_as"};
    if (!mayCopy.contains(node.op())) {
        return false;
    }
    const TensorInfo& source = graph.tensors.at(node.valueOf("self"));
    const TensorInfo& result = graph.tensors.at(node.result());
    return source.dtype != result.dtype || node.integer("copy", 0) != 0 ||
           wasContiguous(source) != wasContiguous(result);
}

Aliasing::Aliasing(const Graph& graph, Views views)
{
    std::vector<std::string> written;
    for (const Node& node : graph.nodes) {
        if (views == Views::Recorded && isCopy(node, graph)) {
            continue;
        }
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
    if (const auto others = m_members.find(members.front()); others != m_members.end()) {
        members.insert(members.end(), others->second.begin(), others->second.end());
    }
    return members;
}

const std::string& Aliasing::rootOf(const std::string& value) const
{
    const auto found = m_roots.find(value);
    return found == m_roots.end() ? value : found->second;
}

void Aliasing::unite(const std::string& a, const std::string& b)
{
    const std::string root = rootOf(a);
    if (root == rootOf(b)) {
        return;
    }
    const std::vector<std::string> joining = family(b);
    m_members.erase(joining.front());
    for (const std::string& member : joining) {
        m_roots[member] = root;
        m_members[root].push_back(member);
    }
}

} // namespace bitpress
