// Branches and loops. Their bodies read the values around them, so only loop state is passed in.

#include "engine/backends/onnx/builder.h"

#include <algorithm>

namespace bitpress::lowering {
namespace {

using Names = Builder::Names;
using Ports = std::vector<OnnxGraph::Port>;

template <typename T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The values of the node's argument at `position`, which is a list.
Names listAt(Builder& b, size_t position)
{
    Names names;
    for (const Argument& item :
         std::get<ArgumentList>(b.node().inputs.at(position).argument.value).items) {
        names.push_back(b.valueOf(item));
    }
    return names;
}

/// The ranks and types of a body's outputs. Their sizes may differ from step to step.
Ports outputPortsOf(const Graph& body)
{
    Ports ports;
    for (const Argument& output : body.outputs) {
        const auto* value = output.as<ValueRef>();
        OnnxGraph::Port& port = ports.emplace_back("", DType::Int64);
        if (value != nullptr && value->kind == ValueKind::Tensor) {
            port.dtype = body.tensors.at(value->name).dtype;
            port.axes.resize(body.tensors.at(value->name).rank(), std::string());
        } else if (value != nullptr ? value->kind != ValueKind::Int : !output.as<int64_t>()) {
            throw NoLowering("a result that is neither a tensor nor an integer");
        }
    }
    return ports;
}

std::string asCondition(Builder& b, const std::string& value)
{
    const std::string flag = b.add("Cast", {value}, {{"to", int64_t{onnxTypeOf(DType::Bool)}}});
    return b.add("Reshape", {flag, b.integers({})});
}

/// (predicate, true body, false body, operands)
Results branch(Builder& b)
{
    const Names operands = listAt(b, 3);
    const std::vector<const Graph*> graphs = b.node().subgraphs();
    const auto bodyOf = [&](const Graph& graph) {
        return b.body({}, outputPortsOf(graph),
                      [&](const Names&) { return b.inlined(graph, operands); });
    };
    const auto yes = bodyOf(*graphs.at(0));
    const auto no = bodyOf(*graphs.at(1));
    const std::string predicate = asCondition(b, b.valueOf(b.node().inputs[0].argument));
    Names results = b.addWithOutputs(yes->outputs.size(), "If", {predicate});
    b.graph().operations.back().bodies = {{"then_branch", yes}, {"else_branch", no}};
    return results;
}

/// `step` gets the step's number and the carried values. It gives whether to go on, and then the
/// outputs of `graph`: the carried values, and any that are to be stacked.
Names loop(Builder& b, const Graph& graph, const std::string& count, const std::string& goesOn,
           const Names& carried, const std::function<Names(const std::string&, const Names&)>& step)
{
    const Ports outputs = outputPortsOf(graph);
    Ports state = outputs;
    state.resize(carried.size());
    const auto body = b.body(joined({{"", DType::Int64}, {"", DType::Bool}}, state),
                             joined({{"", DType::Bool}}, outputs), [&](const Names& inputs) {
                                 return step(inputs[0], {inputs.begin() + 2, inputs.end()});
                             });
    Names results = b.addWithOutputs(outputs.size(), "Loop", joined({count, goesOn}, carried));
    b.graph().operations.back().bodies = {{"body", body}};
    return results;
}

/// (test, body, carried values, further operands)
Results loopWhile(Builder& b)
{
    const std::vector<const Graph*> graphs = b.node().subgraphs();
    const Names first = listAt(b, 2);
    const Names further = listAt(b, 3);
    const auto holds = [&](const Names& carried) {
        return asCondition(b, b.inlined(*graphs.at(0), joined(carried, further)).at(0));
    };
    return loop(b, *graphs.at(1), "", holds(first), first,
                [&](const std::string&, const Names& carried) {
                    const Names next = b.inlined(*graphs[1], joined(carried, further));
                    return joined({holds(next)}, next);
                });
}

/// The arguments from `position` on are the tensors to walk along, and further operands.
Results loopOverRows(Builder& b, const Names& first, size_t position)
{
    const Graph& graph = *b.node().subgraphs().at(0);
    const Names walked = listAt(b, position);
    const Names further = listAt(b, position + 1);
    const std::string always = b.scalar(1, DType::Bool);
    return loop(b, graph, b.lengthOf(walked.at(0), 0), always, first,
                [&](const std::string& row, Names operands) {
                    const std::string index = b.add("Reshape", {row, b.integers({})});
                    for (const std::string& rows : walked) {
                        operands.push_back(b.add("Gather", {rows, index}));
                    }
                    return joined({always}, b.inlined(graph, joined(operands, further)));
                });
}

} // namespace

Lowerings controlFlow()
{
    return {
        {"higher_order.cond", branch},
        {"higher_order.while_loop", loopWhile},
        {"higher_order.map_impl", [](Builder& b) { return loopOverRows(b, {}, 1); }},
        {"higher_order.scan", [](Builder& b) { return loopOverRows(b, listAt(b, 1), 2); }},
    };
}

} // namespace bitpress::lowering
