#include "engine/passes/normalize.h"

#include "engine/passes/early_selection.h"
#include "engine/passes/filled_constants.h"
#include "engine/passes/frozen_norms.h"
#include "engine/passes/functionalize.h"
#include "engine/passes/stored_operands.h"
#include "engine/runtime/operators.h"

#include <algorithm>
#include <limits>

namespace bitpress {
namespace {

/// Whether a wrapper has no effect here: a grad-mode block, or autocast that is off on the CPU.
bool isIdleWrapper(const Node& node)
{
    if (node.target == "higher_order.wrap_with_autocast") {
        const auto* device = node.inputs.at(0).argument.as<std::string>();
        return node.inputs.at(2).argument.number() == 0 || (device != nullptr && *device != "cpu");
    }
    return node.target == "higher_order.wrap_with_set_grad_enabled";
}

/// Replaces the wrapper at `index` by its body, unless it passes literals in or out.
bool inlineWrapper(Graph& graph, size_t index)
{
    const Node wrapper = graph.nodes[index];
    Graph body = *wrapper.subgraphs().at(0);
    const std::vector<Argument> operands = operandsFor(wrapper, body);
    const std::vector<ValueRef> results = wrapper.results();
    const auto isValue = [](const Argument& argument) {
        return argument.as<ValueRef>() != nullptr;
    };
    if (!std::ranges::all_of(operands, isValue) || !std::ranges::all_of(body.inputs, isValue) ||
        !std::ranges::all_of(body.outputs, isValue) || results.size() != body.outputs.size()) {
        return false;
    }

    std::map<std::string, std::string> outerNames;
    for (size_t i = 0; i < operands.size(); ++i) {
        outerNames[body.inputs[i].as<ValueRef>()->name] = operands[i].as<ValueRef>()->name;
    }
    for (Node& node : body.nodes) {
        for (const ValueRef& value : node.results()) {
            const std::string& name = outerNames[value.name] = graph.freshName(value.name);
            if (value.kind == ValueKind::Tensor) {
                graph.tensors[name] = body.tensors[value.name];
            } else {
                graph.scalars[name] = body.scalars[value.name];
            }
        }
        for (Argument& output : node.outputs) {
            output.renameValues([&](const std::string& name) { return outerNames.at(name); });
        }
        node.id = wrapper.id + "/" + node.id;
    }
    body.replaceReads(outerNames);

    std::map<std::string, std::string> replacements;
    for (size_t i = 0; i < results.size(); ++i) {
        replacements[results[i].name] = body.outputs[i].as<ValueRef>()->name;
    }
    const auto position = graph.nodes.erase(graph.nodes.begin() + static_cast<ptrdiff_t>(index));
    graph.nodes.insert(position, body.nodes.begin(), body.nodes.end());
    graph.replaceReads(replacements);
    return true;
}

void inlineWrappers(Graph& graph)
{
    for (size_t i = 0; i < graph.nodes.size();) {
        if (!isIdleWrapper(graph.nodes[i]) || !inlineWrapper(graph, i)) {
            ++i;
        }
    }
}

/// Whether the node slices a whole axis, like the `:` of `x[:, 0]`.
bool isWholeSlice(const Node& node)
{
    constexpr int64_t openEnd = std::numeric_limits<int64_t>::max();
    return node.target == "aten.slice.Tensor" && node.reads().size() == 1 &&
           node.integer("start", 0) == 0 && node.integer("end", openEnd) == openEnd &&
           node.integer("step", 1) == 1;
}

void removeIdleNodes(Graph& graph)
{
    std::map<std::string, std::string> replacements;
    std::erase_if(graph.nodes, [&](const Node& node) {
        if (isIdleDropout(node) || isWholeSlice(node)) {
            const std::string source = node.reads().at(0).name;
            replacements[node.result()] =
                replacements.contains(source) ? replacements[source] : source;
            return true;
        }
        return node.op() == "aten._assert_tensor_metadata";
    });
    graph.replaceReads(replacements);
}

void simplify(Graph& graph)
{
    inlineWrappers(graph);
    removeIdleNodes(graph);
    removeInPlaceOperators(graph);
    for (Node& node : graph.nodes) {
        for (NamedArgument& input : node.inputs) {
            if (auto* body = std::get_if<Subgraph>(&input.argument.value)) {
                Graph simpler = *body->graph;
                simplify(simpler);
                functionalize(simpler, Writes::ToTemporaries);
                body->graph = std::make_shared<Graph>(std::move(simpler));
            }
        }
    }
}

} // namespace

Model withRandomOperatorsExposed(Model model)
{
    if (drawsRandomNumbers(model.graph)) {
        simplify(model.graph);
        removeDeadNodes(model.graph);
    }
    return model;
}

Model normalized(const Model& model)
{
    Model result = model;
    simplify(result.graph);
    result = withFilledConstantsStored(std::move(result));
    functionalize(result.graph, Writes::ToTemporaries);
    result = withFrozenNormsRestored(withStoredWeights(result));
    removeDeadNodes(result.graph);
    selectTokensEarly(result.graph);
    return result;
}

} // namespace bitpress
