// ONNX's If. A branch reads the values around it by name, where ours takes them as operands.

#include "engine/formats/onnx_nodes.h"
#include "engine/importers/onnx/call.h"
#include "engine/importers/onnx/translator.h"
#include "engine/runtime/operators.h"

#include <c10/util/ScopeExit.h>

#include <algorithm>

namespace bitpress::importing {
namespace {

const onnx::GraphProto& bodyOf(const onnx::NodeProto& node, bool condition)
{
    const onnx::AttributeProto* body =
        findAttribute(node, condition ? "then_branch" : "else_branch");
    require(body != nullptr && body->g().output_size() == node.output_size());
    return body->g();
}

/// Adds the values that a body reads and does not write.
void addFreeValues(const Graph& body, std::set<std::string>& free)
{
    std::set<std::string> written;
    for (const Node& node : body.nodes) {
        for (const ValueRef& value : node.reads()) {
            if (!written.contains(value.name)) {
                free.insert(value.name);
            }
        }
        for (const ValueRef& value : node.results()) {
            written.insert(value.name);
        }
    }
}

Argument asSubgraph(Graph body, const ArgumentList& operands, const Graph& outer,
                    const std::string& name)
{
    body.inputs = operands.items;
    std::vector<ValueRef> values = Argument{operands}.references();
    for (const Node& node : body.nodes) {
        std::ranges::copy(node.results(), std::back_inserter(values));
    }
    for (const ValueRef& value : values) {
        if (value.kind == ValueKind::Tensor) {
            body.tensors[value.name] = outer.tensors.at(value.name);
        } else {
            body.scalars[value.name] = outer.scalars.at(value.name);
        }
    }
    return {Subgraph{name, std::make_shared<Graph>(std::move(body))}};
}

/// A copy, so that the tensors that a branch makes for it stay in that branch.
Ref seenFromBranch(const Ref& outer, GraphBuilder& builder)
{
    if (!outer->constant) {
        builder.tensorOf(*outer);
    }
    Ref inner = std::make_shared<Value>(*outer);
    inner->numbers.reset();
    return inner;
}

Ref eitherOf(const Ref& first, const Ref& second, GraphBuilder& builder, bool dependsOnData)
{
    require(first->type == second->type && first->rank() == second->rank());
    Sizes sizes = first->shape();
    for (int64_t axis = 0; axis < first->rank(); ++axis) {
        if (sizes[axis] != second->size(axis)) {
            sizes[axis] = builder.freeSize(sizes[axis].hint(), dependsOnData);
        }
    }
    Ref either = formLike(first, sizes);
    either->isFromData = true;
    return either;
}

} // namespace

Refs Translator::outputsOf(const onnx::GraphProto& body, Scope scope)
{
    ++m_depth;
    const auto leave = c10::make_scope_exit([&] { --m_depth; });
    translate(body, scope);
    Refs outputs;
    for (const onnx::ValueInfoProto& output : body.output()) {
        require(outputs.emplace_back(scope.at(output.name()))->isPlain());
    }
    return outputs;
}

Refs Translator::branch(const onnx::NodeProto& node, const Scope& reads)
{
    require(node.input_size() == 1 && node.output_size() > 0);
    const Ref& condition = reads.at(node.input(0));
    if (const std::optional<Tensor>& known = condition->constant; known && known->count() == 1) {
        return outputsOf(bodyOf(node, known->as(DType::Int64).values<int64_t>()[0] != 0), reads);
    }
    std::array<Graph, 2> bodies;
    std::array<Refs, 2> outputs;
    std::set<std::string> free;
    for (const size_t side : {0, 1}) {
        Scope scope;
        for (const auto& [name, value] : reads) {
            scope[name] = seenFromBranch(value, m_builder);
        }
        bodies[side].nodes = m_builder.collect([&] {
            outputs[side] = outputsOf(bodyOf(node, side == 0), scope);
            for (const Ref& output : outputs[side]) { // PyTorch forbids returning an operand
                const Ref copy = m_builder.add("aten.clone.default", {output},
                                               formLike(output, output->shape()));
                bodies[side].outputs.push_back(Argument::tensor(copy->tensor));
            }
        });
        removeDeadNodes(bodies[side]);
        addFreeValues(bodies[side], free);
    }
    ArgumentList operands{ArgumentList::Kind::Tensors};
    std::ranges::transform(free, std::back_inserter(operands.items), Argument::tensor);
    Refs results;
    std::vector<TensorInfo> infos;
    for (size_t i = 0; i < outputs[0].size(); ++i) {
        results.push_back(eitherOf(outputs[0][i], outputs[1][i], m_builder, condition->isFromData));
        infos.push_back(GraphBuilder::infoOf(*results[i], results[i]->dtype()));
    }
    m_builder.enter(m_names.stackOf(node));
    const Argument predicate = Argument::tensor(m_builder.tensorOf(*condition));
    const Graph& outer = m_builder.model().graph;
    const std::string number = std::to_string(m_places++);
    const std::vector<std::string> names =
        m_builder.addNode("higher_order.cond",
                          {{"", predicate},
                           {"", asSubgraph(bodies[0], operands, outer, "true_graph_" + number)},
                           {"", asSubgraph(bodies[1], operands, outer, "false_graph_" + number)},
                           {"", {operands}}},
                          infos);
    Node& added = m_builder.model().graph.nodes.back();
    added.returnsBareTensor = false;
    added.id = names[0] + "_results";
    for (size_t i = 0; i < results.size(); ++i) {
        results[i]->tensor = names[i];
    }
    return results;
}

} // namespace bitpress::importing
