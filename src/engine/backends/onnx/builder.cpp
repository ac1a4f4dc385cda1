#include "engine/backends/onnx/builder.h"

#include "engine/formats/onnx_file.h"

#include <algorithm>
#include <numeric>

namespace bitpress::lowering {
namespace {

constexpr int64_t smallConstantBytes = 256;

DType dtypeOfArgument(const Argument& argument, const Graph& graph)
{
    const auto* value = argument.as<ValueRef>();
    if (value == nullptr) {
        return argument.as<bool>() != nullptr
                   ? DType::Bool
                   : (argument.as<double>() != nullptr ? DType::Float64 : DType::Int64);
    }
    switch (value->kind) {
    case ValueKind::Tensor:
        return graph.tensors.at(value->name).dtype;
    case ValueKind::Int:
        return DType::Int64;
    case ValueKind::Float:
        return DType::Float64;
    case ValueKind::Bool:
        break;
    }
    return DType::Bool;
}

} // namespace

Builder::Builder(const Model& model, const OnnxSettings& settings, int64_t opset,
                 NodeLowering lowerNode)
    : m_model(model), m_settings(settings), m_lowerNode(std::move(lowerNode)),
      m_graph{.opset = opset, .header = model.onnxHeader}
{
    m_scopes.push_back({model.graph, DataFlow(model.graph)});
}

const Node* Builder::producerOf(std::string_view argument, std::string_view target) const
{
    const Node* producer = flow().producer(m_node->valueOf(argument));
    return producer != nullptr && producer->target == target ? producer : nullptr;
}

void Builder::requireOpset(int64_t oldest) const
{
    if (opset() < oldest && m_settings.opset) {
        throw NoLowering("an opset below " + std::to_string(oldest));
    }
    if (opset() < oldest) {
        throw NewerOpset(oldest);
    }
}

void Builder::refuseFloat64() const
{
    if (resultInfo().dtype == DType::Float64) {
        throw NoLowering("float64 values");
    }
}

std::string Builder::reserveName(const std::string& wanted)
{
    const int uses = m_nameUses[wanted]++;
    return uses == 0 ? wanted : reserveName(wanted + "_" + std::to_string(uses));
}

std::string Builder::nameOf(const std::string& value)
{
    const auto& names = m_scopes.back().names;
    if (const Weight* weight = names.contains(value) ? nullptr : m_model.findWeight(value)) {
        bind(value, constant(weight->tensor, weight->name));
    }
    return names.at(value);
}

void Builder::bind(const std::string& value, const std::string& name)
{
    m_scopes.back().names[value] = name;
}

std::string Builder::valueOf(const Argument& argument)
{
    return operand(argument, dtypeOfArgument(argument, source()));
}

Builder::Names Builder::inlined(const Graph& graph, const Names& inputs, const Weights& weights)
{
    const Node* outer = m_node;
    m_scopes.push_back({graph, DataFlow(graph)});
    for (const Weight& weight : weights) {
        bind(weight.value, constant(weight.tensor));
    }
    for (size_t i = 0; i < graph.inputs.size(); ++i) {
        if (const auto* input = graph.inputs[i].as<ValueRef>()) {
            bind(input->name, i < inputs.size() ? inputs[i] : "");
        }
    }
    std::ranges::for_each(graph.nodes, m_lowerNode);
    m_node = outer;
    std::vector<Argument> given = graph.outputs;
    std::erase_if(
        given, [](const Argument& output) { return !output.number() && !output.as<ValueRef>(); });
    Names outputs = afterChecks(given);
    m_scopes.pop_back();
    return outputs;
}

std::shared_ptr<OnnxGraph::Body> Builder::body(std::vector<OnnxGraph::Port> inputs,
                                               std::vector<OnnxGraph::Port> outputs,
                                               const std::function<Names(const Names&)>& build)
{
    Names names;
    for (OnnxGraph::Port& input : inputs) {
        names.push_back(input.name = reserveName("/carried"));
    }
    std::vector<OnnxGraph::Operation> outer = std::exchange(m_graph.operations, {});
    const Names results = build(names);
    for (size_t i = 0; i < outputs.size(); ++i) { // an output must be made inside the body
        outputs[i].name = add("Identity", {results.at(i)});
    }
    return std::make_shared<OnnxGraph::Body>(std::move(inputs), std::move(outputs),
                                             std::exchange(m_graph.operations, std::move(outer)));
}

Builder::Names Builder::afterChecks(const std::vector<Argument>& values)
{
    std::string zero;
    for (const std::string& check : std::exchange(m_scopes.back().checks, {})) {
        zero = zero.empty() ? check : add("Add", {zero, check});
    }
    Names names;
    for (const Argument& value : values) {
        std::string& name = names.emplace_back(valueOf(value));
        if (!zero.empty()) {
            const DType own = dtypeOfArgument(value, source());
            const DType sum = sizeOf(own) >= 4 ? own : DType::Float32;
            name =
                cast(add("Add", {cast(name, own, sum), cast(zero, DType::Int64, sum)}), sum, own);
        }
    }
    return names;
}

const Argument& Builder::required(std::string_view argument) const
{
    const Argument* found = m_node->find(argument);
    if (found == nullptr) {
        throw NoLowering("no argument '" + std::string(argument) + "'");
    }
    return *found;
}

const TensorInfo& Builder::info(std::string_view argument) const
{
    return source().tensors.at(required(argument).references().at(0).name);
}

const TensorInfo& Builder::resultInfo(size_t index) const
{
    return source().tensors.at(m_node->results().at(index).name);
}

int64_t Builder::axis(std::string_view argument, int64_t fallback, std::string_view of) const
{
    const int64_t position = m_node->integer(argument, fallback);
    return position < 0 ? position + info(of).rank() : position;
}

std::string Builder::tensor(std::string_view argument)
{
    return m_node->find(argument) == nullptr ? "" : nameOf(m_node->valueOf(argument));
}

std::string Builder::operand(std::string_view argument, DType dtype)
{
    return m_node->find(argument) == nullptr ? "" : operand(required(argument), dtype);
}

std::string Builder::operand(const Argument& argument, DType dtype)
{
    if (const auto* value = argument.as<ValueRef>()) {
        return cast(nameOf(value->name), dtypeOfArgument(argument, source()), dtype);
    }
    if (const auto* whole = argument.as<int64_t>()) { // a double cannot hold every int64
        return constant(Tensor::of<int64_t>({*whole}, {}).as(dtype));
    }
    if (!argument.number()) {
        throw NoLowering("an operand that is not a real number");
    }
    return scalar(*argument.number(), dtype);
}

std::vector<std::string> Builder::operands(std::string_view argument, DType dtype)
{
    std::vector<std::string> names;
    for (const ValueRef& value : required(argument).references()) {
        names.push_back(operand({value}, dtype));
    }
    return names;
}

std::string Builder::sizes(std::string_view argument)
{
    return sizes(required(argument));
}

std::string Builder::sizes(const Argument& argument)
{
    const auto* list = argument.as<ArgumentList>();
    const std::vector<Argument> items = list != nullptr ? list->items : std::vector{argument};
    if (argument.references().empty()) {
        std::vector<int64_t> values;
        values.reserve(items.size());
        for (const Argument& item : items) {
            values.push_back(std::get<int64_t>(item.value));
        }
        return integers(values);
    }
    std::vector<std::string> parts;
    parts.reserve(items.size());
    for (const Argument& item : items) {
        parts.push_back(item.as<ValueRef>() != nullptr ? unsqueeze(operand(item, DType::Int64), {0})
                                                       : sizes(item));
    }
    return concat(parts);
}

std::string Builder::constant(const Tensor& tensor, const std::string& name)
{
    // Tied weights and repeated literals are stored once.
    std::string& stored = name.empty() && tensor.byteSize() <= smallConstantBytes
                              ? m_smallConstants[{tensor.dtype(), tensor.shape(),
                                                  std::string(tensor.contiguous().extent().view())}]
                              : m_weights[tensor.identity()];
    if (stored.empty()) {
        stored = reserveName(name.empty() ? "/constant" : name);
        m_graph.initializers[stored] = tensor;
    }
    return stored;
}

std::string Builder::integers(const std::vector<int64_t>& values)
{
    return constant(Tensor::of(values));
}

std::string Builder::scalar(double value, DType dtype)
{
    return constant(Tensor::of<double>({value}, {}).as(dtype));
}

std::string Builder::integer(int64_t value)
{
    return constant(Tensor::of<int64_t>({value}, {}));
}

std::string Builder::add(const std::string& type, std::vector<std::string> inputs,
                         OnnxGraph::Attributes attributes)
{
    return addWithOutputs(1, type, std::move(inputs), std::move(attributes)).front();
}

std::vector<std::string> Builder::addWithOutputs(size_t count, const std::string& type,
                                                 std::vector<std::string> inputs,
                                                 OnnxGraph::Attributes attributes)
{
    while (!inputs.empty() && inputs.back().empty()) {
        inputs.pop_back();
    }
    const std::string module = m_node == nullptr ? "" : m_node->modulePath();
    const std::string name = reserveName((module.empty() ? "" : "/" + module) + "/" + type);
    std::vector<std::string> outputs;
    outputs.reserve(count);
    for (size_t i = 0; i < count; ++i) {
        outputs.push_back(name + ":" + std::to_string(i));
    }
    OnnxGraph::Operation operation{type, name, std::move(inputs), outputs, std::move(attributes)};
    upgrade(operation);
    m_graph.operations.push_back(std::move(operation));
    return outputs;
}

void Builder::upgrade(OnnxGraph::Operation& operation)
{
    auto& [type, name, inputs, outputs, attributes, ofRuntime, bodies, verbatim] = operation;
    if (type.starts_with("Reduce") && attributes.contains("axes") &&
        (opset() >= 18 || type == "ReduceSum")) {
        inputs.push_back(integers(std::get<Shape>(attributes.extract("axes").mapped())));
    } else if (type == "Split" && opset() >= 18 && inputs.size() == 1) {
        attributes["num_outputs"] = std::ssize(outputs);
    } else if (type == "DFT" && opset() >= 20) {
        inputs.resize(2);
        inputs.push_back(integer(std::get<int64_t>(attributes.extract("axis").mapped())));
    } else if (type == "GridSample" && opset() >= 20) {
        auto& mode = std::get<std::string>(attributes.at("mode"));
        mode.erase(0, mode.starts_with("bi") ? 2 : 0);
    }
}

void Builder::markLayerOperation()
{
    // Runtimes name a fused operation with this name as a prefix; the slash marks where it ends.
    m_graph.layerOperations[m_node->id] = m_graph.operations.back().name += "/";
}

std::string Builder::cast(const std::string& name, DType from, DType to)
{
    return from == to ? name : add("Cast", {name}, {{"to", int64_t{onnxTypeOf(to)}}});
}

std::string Builder::shapeOf(const std::string& name, int64_t start, int64_t end)
{
    if (start == end) {
        return integers({});
    }
    return opset() >= 15 ? add("Shape", {name}, {{"start", start}, {"end", end}})
                         : add("Slice", {add("Shape", {name}), integers({start}), integers({end})});
}

std::string Builder::lengthOf(const std::string& name, int64_t along)
{
    return add("Gather", {add("Shape", {name}), integer(along)});
}

std::string Builder::range(const std::string& count)
{
    return add("Range", {integer(0), count, integer(1)});
}

std::string Builder::slice(const std::string& name, int64_t along, const std::string& start,
                           const std::string& end, const std::string& step)
{
    return add("Slice", {name, start, end, integers({along}), step});
}

std::string Builder::expandLike(const std::string& name, const std::string& other)
{
    return add("Expand", {name, add("Shape", {other})});
}

std::string Builder::flatten(const std::string& name)
{
    return add("Reshape", {name, integers({-1})});
}

std::string Builder::concat(std::vector<std::string> parts, int64_t along)
{
    return parts.size() == 1 ? parts[0] : add("Concat", std::move(parts), {{"axis", along}});
}

std::string Builder::unsqueeze(const std::string& name, const std::vector<int64_t>& axes)
{
    return axes.empty() ? name : add("Unsqueeze", {name, integers(axes)});
}

std::string Builder::transpose(const std::string& name, int64_t rank, int64_t first, int64_t second)
{
    if (rank < 2) {
        return name;
    }
    std::vector<int64_t> order = consecutive(0, rank);
    std::swap(order.at((first + rank) % rank), order.at((second + rank) % rank));
    return add("Transpose", {name}, {{"perm", order}});
}

std::string Builder::moveAxes(const std::string& name, int64_t rank,
                              const std::vector<int64_t>& from, const std::vector<int64_t>& to)
{
    if (rank < 2) {
        return name;
    }
    std::vector<int64_t> order(rank, -1);
    for (size_t i = 0; i < from.size(); ++i) {
        order.at((to.at(i) + rank) % rank) = (from[i] + rank) % rank;
    }
    for (int64_t other = 0; other < rank; ++other) {
        if (std::ranges::count(order, other) == 0) {
            *std::ranges::find(order, -1) = other;
        }
    }
    return std::ranges::is_sorted(order) ? name : add("Transpose", {name}, {{"perm", order}});
}

std::vector<int64_t> consecutive(int64_t first, int64_t count)
{
    std::vector<int64_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

std::string asResult(Builder& b, std::string_view argument)
{
    return b.operand(argument, b.resultInfo().dtype);
}

std::vector<int64_t> perAxis(const Node& node, std::string_view argument, size_t axes,
                             std::vector<int64_t> fallback)
{
    std::vector<int64_t> values = node.integers(argument, std::move(fallback));
    const int64_t first = values.at(0);
    values.resize(axes, first);
    return values;
}

} // namespace bitpress::lowering
