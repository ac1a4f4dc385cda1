#include "engine/runtime/constants.h"

#include "engine/graph/kept_nodes.h"
#include "engine/runtime/aliasing.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/program.h"

#include <algorithm>

namespace bitpress {

ConstantValues::ConstantValues(const Model& model) : m_model(model)
{
    const Aliasing aliasing(model.graph);
    for (const Weight& weight : model.weights) {
        if (!aliasing.isWritten(weight.value) &&
            std::ranges::count(model.mutations, weight.name, &Mutation::target) == 0) {
            m_constant.insert(weight.value);
        }
    }
    for (const Node& node : model.graph.nodes) {
        if (std::ranges::all_of(node.reads(),
                                [&](const ValueRef& v) { return contains(v.name); }) &&
            node.subgraphs().empty() && canRun(node.target) && !isKeptTarget(node.target) &&
            !effectsOf(node).random) {
            for (const ValueRef& result : node.results()) {
                if (!aliasing.isWritten(result.name)) {
                    m_constant.insert(result.name);
                    m_producers[result.name] = &node - model.graph.nodes.data();
                }
            }
        }
    }
}

std::vector<Node> ConstantValues::nodesBehind(const std::string& value) const
{
    std::set<size_t> needed;
    for (std::vector<ValueRef> open{{value}}; !open.empty();) {
        const auto producer = m_producers.find(open.back().name);
        open.pop_back();
        if (producer != m_producers.end() && needed.insert(producer->second).second) {
            std::ranges::copy(m_model.graph.nodes[producer->second].reads(),
                              std::back_inserter(open));
        }
    }
    std::vector<Node> nodes;
    nodes.reserve(needed.size());
    for (const size_t index : needed) {
        nodes.push_back(m_model.graph.nodes[index]);
    }
    return nodes;
}

Tensor ConstantValues::evaluate(const std::string& value) const
{
    if (const Weight* weight = m_model.findWeight(value)) {
        return weight->tensor;
    }
    const Graph graph{.outputs = {Argument::tensor(value)}, .nodes = nodesBehind(value)};
    Weights read;
    for (const Node& node : graph.nodes) {
        for (const ValueRef& operand : node.reads()) {
            if (const Weight* weight = m_model.findWeight(operand.name)) {
                read.add(*weight);
            }
        }
    }
    return fromAten(Program(graph, read).run({}, {}).at(0).toTensor());
}

} // namespace bitpress
