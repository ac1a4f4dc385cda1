#include "engine/runtime/constants.h"

#include "engine/runtime/aliasing.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/program.h"

#include <algorithm>
#include <ranges>

namespace bitpress {

ConstantValues::ConstantValues(const Model& model) : m_model(model)
{
    const Aliasing aliasing(model.graph);
    for (const Weight& weight : model.weights) {
        if (!aliasing.isWritten(weight.value)) {
            m_constant.insert(weight.value);
        }
    }
    for (const Node& node : model.graph.nodes) {
        if (std::ranges::all_of(node.reads(),
                                [&](const ValueRef& v) { return contains(v.name); }) &&
            node.subgraphs().empty() && canRun(node.target) && !effectsOf(node).random) {
            for (const ValueRef& result : node.results()) {
                if (!aliasing.isWritten(result.name)) {
                    m_constant.insert(result.name);
                }
            }
        }
    }
}

std::vector<Node> ConstantValues::nodesBehind(const std::string& value) const
{
    std::set<std::string> needed{value};
    std::vector<Node> nodes;
    for (const Node& node : std::views::reverse(m_model.graph.nodes)) {
        if (std::ranges::any_of(node.results(),
                                [&](const ValueRef& v) { return needed.contains(v.name); })) {
            nodes.push_back(node);
            for (const ValueRef& read : node.reads()) {
                needed.insert(read.name);
            }
        }
    }
    std::ranges::reverse(nodes);
    return nodes;
}

Tensor ConstantValues::evaluate(const std::string& value) const
{
    if (const Weight* weight = m_model.findWeight(value)) {
        return weight->tensor;
    }
    const Graph graph{.outputs = {Argument::tensor(value)}, .nodes = nodesBehind(value)};
    return fromAten(Program(graph, m_model.weights).run({}, {}).at(0).toTensor());
}

} // namespace bitpress
