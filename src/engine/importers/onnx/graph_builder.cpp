#include "engine/importers/onnx/graph_builder.h"

#include "engine/core/text.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_scopes.h"
#include "engine/graph/emitter.h"
#include "engine/runtime/operators.h"

#include <c10/util/ScopeExit.h>

#include <algorithm>
#include <utility>

namespace bitpress::importing {

Operand::Operand(const Shape& numbers) : argument(integerList(numbers)) {}

Operand::Operand(const Numbers& numbers)
{
    ArgumentList list;
    for (const Number& number : numbers) {
        list.items.push_back(number.argument);
        list.kind = number.argument.number() ? list.kind : ArgumentList::Kind::SymInts;
    }
    argument = {list};
}

TensorInfo GraphBuilder::infoOf(const Value& value, DType dtype)
{
    std::vector<Symbolic> sizes;
    std::ranges::transform(value.shape(), std::back_inserter(sizes), &Size::symbolic);
    return describeTensor(dtype, sizes);
}

std::string GraphBuilder::newName(const std::string& target)
{
    return m_model.graph.freshName(split(target, '.').at(1) + "_" + std::to_string(m_count++));
}

void GraphBuilder::addInput(const std::string& name, Value& value)
{
    Graph& graph = m_model.graph;
    value.exactTensor = graph.freshName(name);
    graph.tensors[value.exactTensor] = infoOf(value, carrierOfOnnx(value.type));
    graph.inputs.push_back(Argument::tensor(value.exactTensor));
    for (int64_t axis = 0; axis < value.rank(); ++axis) {
        const Size& size = value.size(axis);
        if (!size.fixed() && !m_lengths.contains(size.expression())) {
            m_lengths[size.expression()] = addScalar(
                "aten.sym_size.int", {{"self", graph.inputs.back()}, {"dim", {axis}}}, size);
        }
    }
}

std::vector<std::string> GraphBuilder::addNode(const std::string& target,
                                               std::vector<NamedArgument> inputs,
                                               const std::vector<TensorInfo>& results)
{
    return Emitter(m_model.graph, m_stack)
        .addWithResults(target, std::move(inputs), results, newName(target));
}

Argument GraphBuilder::argumentOf(const Operand& operand, const std::string& role)
{
    ArgumentList list{ArgumentList::Kind::Tensors};
    for (const Ref& value : operand.values) {
        list.items.push_back(value ? Argument::tensor(tensorOf(*value, role)) : Argument());
        list.kind = value ? list.kind : ArgumentList::Kind::OptionalTensors;
    }
    if (operand.isList) {
        return {list};
    }
    return list.items.empty() ? operand.argument : list.items[0];
}

void GraphBuilder::add(const std::string& target, const Operands& operands, const Refs& results)
{
    // Placeholders first, since a weight is named after its parameter.
    const auto parameters = namedArguments(target, std::vector(operands.size(), Argument{true}));
    std::vector<Argument> arguments;
    for (const Operand& operand : operands) {
        const std::string& name = parameters[arguments.size()].name;
        const bool isRole = name == "weight" || name == "bias" || name.starts_with("running_");
        arguments.push_back(argumentOf(operand, isRole ? name : "constant"));
    }
    std::vector<TensorInfo> infos;
    for (const Ref& result : results) {
        require(result->isPlain());
        infos.push_back(infoOf(*result, result->dtype()));
    }
    const std::vector<std::string> names =
        addNode(target, namedArguments(target, arguments), infos);
    for (size_t i = 0; i < results.size(); ++i) {
        results[i]->tensor = names[i];
    }
}

Ref GraphBuilder::add(const std::string& target, const Operands& operands, const Ref& result)
{
    add(target, operands, Refs{result});
    return result;
}

std::string GraphBuilder::addWeight(const Value& value, const Tensor& tensor,
                                    const std::string& role)
{
    const bool isLearned =
        isFloating(tensor.dtype()) && !role.starts_with("running_") &&
        (role != "constant" || (!value.storedName.empty() && tensor.count() > 1));
    const std::string module = m_stack.empty() ? "" : m_stack.back().path;
    // The tree counts a weight where its name says, so one from elsewhere moves to its node.
    const std::string owner = moduleOfWeight(value.storedName);
    std::string name = childPath(module, role == "constant" ? newName("." + role) : role);
    if (!owner.empty()) {
        name = childPath(pathIsWithin(owner, module) ? owner : module,
                         dottedPath({split(value.storedName, '.').back()}));
    }
    return m_model.addWeight(name, isLearned ? Weight::Kind::Parameter : Weight::Kind::Buffer,
                             tensor);
}

std::string GraphBuilder::converted(const std::string& tensor, DType dtype)
{
    TensorInfo info = m_model.graph.tensors.at(tensor);
    if (std::exchange(info.dtype, dtype) == dtype) {
        return tensor;
    }
    return addNode("aten.to.dtype", {{"self", Argument::tensor(tensor)}, {"dtype", {dtype}}},
                   {info})[0];
}

std::string GraphBuilder::tensorOf(Value& value, const std::string& role)
{
    require(value.isPlain());
    if (!value.tensor.empty()) {
        return value.tensor;
    }
    if (value.constant) {
        const Tensor& stored = *value.constant;
        std::string& weight = m_weights[stored.identity()];
        if (weight.empty() || stored.count() == 0) {
            weight = addWeight(
                value, stored.dtype() == value.dtype() ? stored : stored.as(value.dtype()), role);
            m_held.push_back(stored);
        }
        return value.tensor = weight;
    }
    if (!value.numbers) {
        return value.tensor = converted(value.exactTensor, value.dtype());
    }
    const Ref whole = std::make_shared<Value>(Value{.type = value.type, .sizes = value.sizes});
    Refs items;
    for (const Number& number : *value.numbers) {
        items.push_back(
            add("aten.scalar_tensor.default", {number, value.dtype()}, formLike(whole, {})));
    }
    return value.tensor =
               (value.rank() == 0 ? items.at(0) : add("aten.stack.default", {items}, whole))
                   ->tensor;
}

std::string GraphBuilder::exactTensorOf(Value& value)
{
    const DType own = carrierOfOnnx(value.type);
    if (value.exactTensor.empty()) {
        value.exactTensor = value.constant && own != value.dtype()
                                ? addWeight(value, *value.constant, "constant")
                                : converted(tensorOf(value), own);
    }
    return value.exactTensor;
}

Size GraphBuilder::freeSize(int64_t hint, bool dependsOnData)
{
    return Size::symbol((dependsOnData ? "u" : "s") + std::to_string(m_freeSizes++), hint);
}

Argument GraphBuilder::addScalar(const std::string& target, std::vector<NamedArgument> inputs,
                                 const Size& size)
{
    const Argument result{ValueRef{newName(target), ValueKind::Int}};
    const std::string& name = result.as<ValueRef>()->name;
    m_model.graph.scalars[name] = {ValueKind::Int, size.symbolic()};
    m_model.graph.nodes.push_back({name, target, std::move(inputs), {result}, m_stack});
    return result;
}

Number GraphBuilder::lengthOf(const Ref& value, int64_t axis)
{
    const Size& size = value->size(axis);
    if (size.fixed()) {
        return fixedOf(size);
    }
    if (!m_lengths.contains(size.expression())) {
        const Argument self = Argument::tensor(tensorOf(*value));
        m_lengths[size.expression()] =
            addScalar("aten.sym_size.int", {{"self", self}, {"dim", {value->axis(axis)}}}, size);
    }
    return {size, m_lengths.at(size.expression())};
}

Number GraphBuilder::compute(const std::string& operation, const Number& left, const Number& right)
{
    const Size &a = left.size, &b = right.size;
    Size size;
    if (operation == "add" || operation == "sub") {
        size = operation == "add" ? a + b : a - b;
    } else if (operation == "mul") {
        size = a * b;
    } else {
        size = operation == "mod" ? a - (a.floorDivided(b) * b) : a.floorDivided(b);
    }
    if (size.fixed()) {
        return fixedOf(size);
    }
    if (const auto known = m_lengths.find(size.expression()); known != m_lengths.end()) {
        return {size, known->second};
    }
    return {size, addScalar("_operator." + operation, {{"a", left.argument}, {"b", right.argument}},
                            size)};
}

bool GraphBuilder::isNonNegative(const Size& size) const
{
    return size.isNonNegative() || m_lengths.contains(size.expression());
}

std::vector<Node> GraphBuilder::collect(const std::function<void()>& build)
{
    std::vector<Node> outer = std::exchange(m_model.graph.nodes, {});
    auto lengths = std::exchange(m_lengths, {});
    const auto restore = c10::make_scope_exit([&] {
        m_model.graph.nodes = std::move(outer);
        m_lengths = std::move(lengths);
    });
    build();
    return std::move(m_model.graph.nodes);
}

} // namespace bitpress::importing
