#include "engine/core/text.h"
#include "engine/formats/pt2/graph_json.h"
#include "engine/formats/pt2/inert_text.h"
#include "engine/formats/pt2/schema.h"

#include <nlohmann/json.hpp>

#include <limits>

namespace bitpress::pt2 {
namespace {

double readReal(const Json& json)
{
    if (!json.is_string()) {
        return json;
    }
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (json == "NaN") {
        return std::numeric_limits<double>::quiet_NaN();
    }
    return json == "-Infinity" ? -infinity : infinity;
}

DType readDType(const Json& json)
{
    const std::optional<DType> dtype = enumFor<DType>(dtypeCodes, wholeNumberOf(json));
    if (!dtype) {
        throw Unsupported("8-bit floats or wide unsigned integers (type " + json.dump() + ")");
    }
    return *dtype;
}

void requireStrided(const Json& layout)
{
    if (layout != stridedLayoutCode) {
        throw Unsupported("sparse or opaque tensors");
    }
}

Argument readArgument(const Json& json);

Argument readTensorName(const Json& json)
{
    return Argument::tensor(inertIdentifier(json.at("name")));
}

/// Either a value's name or a literal.
Argument readScalar(const Json& json, ValueKind kind)
{
    const auto [tag, content] = openUnion(json);
    return tag == "as_name" ? Argument{ValueRef{inertIdentifier(content), kind}}
                            : readArgument(json);
}

Argument readListItem(const Json& json, ArgumentList::Kind kind)
{
    using enum ArgumentList::Kind;
    switch (kind) {
    case Ints:
        return {wholeNumberOf(json)};
    case Floats:
        return {readReal(json)};
    case Bools:
        return {json.get<bool>()};
    case Strings:
        return {json.get<std::string>()};
    case Tensors:
        return readTensorName(json);
    case OptionalTensors:
        return readArgument(json);
    case SymInts:
        return readScalar(json, ValueKind::Int);
    case SymFloats:
        return readScalar(json, ValueKind::Float);
    case SymBools:
        return readScalar(json, ValueKind::Bool);
    }
    return {};
}

Argument readArgument(const Json& json)
{
    using Reader = Argument (*)(const Json&);
    static const std::map<std::string, Reader> readers{
        {"as_none", [](const Json&) { return Argument{}; }},
        {"as_bool", [](const Json& j) { return Argument{j.get<bool>()}; }},
        {"as_int", [](const Json& j) { return Argument{wholeNumberOf(j)}; }},
        {"as_float", [](const Json& j) { return Argument{readReal(j)}; }},
        {"as_string", [](const Json& j) { return Argument{j.get<std::string>()}; }},
        {"as_scalar_type", [](const Json& j) { return Argument{readDType(j)}; }},
        {"as_device", [](const Json&) { return Argument{AnyDevice{}}; }},
        {"as_tensor", readTensorName},
        {"as_optional_tensor", readArgument},
        {"as_complex",
         [](const Json& j) {
             return Argument{std::complex(readReal(j.at("real")), readReal(j.at("imag")))};
         }},
        {"as_layout",
         [](const Json& j) {
             requireStrided(j);
             return Argument{StridedLayout{}};
         }},
        {"as_memory_format",
         [](const Json& j) {
             return Argument{enumFor<MemoryFormat>(memoryFormatCodes, wholeNumberOf(j))
                                 .value_or(MemoryFormat::Preserve)};
         }},
        {"as_graph",
         [](const Json& j) {
             return Argument{Subgraph{inertIdentifier(j.at("name")),
                                      std::make_shared<Graph>(readGraph(j.at("graph")))}};
         }},
    };
    const auto [tag, content] = openUnion(json);
    if (const auto reader = readers.find(tag); reader != readers.end()) {
        return reader->second(content);
    }
    if (const auto kind = enumFor<ValueKind>(valueTags, tag)) {
        return readScalar(content, *kind);
    }
    if (const auto kind = enumFor<ArgumentList::Kind>(listTags, tag)) {
        ArgumentList list{*kind};
        for (const Json& item : content) {
            const Argument& read = list.items.emplace_back(readListItem(item, *kind));
            if (read.as<ArgumentList>() != nullptr || read.as<Subgraph>() != nullptr) {
                throw Malformed("a list holds a list or a graph");
            }
        }
        return {std::move(list)};
    }
    throw Unsupported("operator arguments of the kind " + tag);
}

std::vector<Argument> readArguments(const Json& json)
{
    std::vector<Argument> arguments;
    for (const Json& item : json) {
        arguments.push_back(readArgument(item));
    }
    return arguments;
}

Symbolic readSymbolic(const Json& json)
{
    const auto [tag, content] = openUnion(json);
    if (tag == "as_int") {
        return {wholeNumberOf(content)};
    }
    if (tag == "as_float") {
        return {readReal(content)};
    }
    if (tag == "as_bool") {
        return {content.get<bool>()};
    }
    const Json hint = content.value("hint", Json());
    Symbolic symbolic = hint.is_null() ? Symbolic{} : readSymbolic(hint);
    symbolic.expression = inertExpression(content.at("expr_str"));
    return symbolic;
}

/// "key,path,class;key,path,class". A key may itself hold commas, as in a sliced ModuleList.
std::vector<ModuleCall> readModuleStack(const std::string& text)
{
    std::vector<ModuleCall> stack;
    for (const std::string& entry : split(text, ';')) {
        const std::vector<std::string> fields = split(entry, ',');
        const auto isPlain = [](const std::string& field) {
            return field.find_first_of("\"'\\\r\n()") == std::string::npos;
        };
        if (fields.size() >= 3 && !entry.starts_with("_empty_nn_module_stack") &&
            isPlain(fields[fields.size() - 2]) && isPlain(fields.back())) {
            const std::string& path = fields[fields.size() - 2];
            const bool keyIsPlain = fields.size() == 3 && isPlain(fields[0]);
            stack.push_back({keyIsPlain ? fields[0] : "L__self__" + path, path, fields.back()});
        }
    }
    return stack;
}

Node readNode(const Json& json)
{
    Node node;
    node.target = inertDottedName(json.at("target"));
    if (node.target.starts_with(operatorPrefix)) {
        node.target.erase(0, operatorPrefix.size());
    }
    for (const Json& input : json.at("inputs")) {
        const std::string name = input.at("name");
        node.inputs.push_back({name.empty() ? name : inertIdentifier(name),
                               readArgument(input.at("arg")), input.value("kind", Json()) == 2});
    }
    node.outputs = readArguments(json.at("outputs"));
    node.moduleStack = readModuleStack(json.at("metadata").value("nn_module_stack", ""));
    if (const Json bare = json.value("is_hop_single_tensor_return", Json()); !bare.is_null()) {
        node.returnsBareTensor = bare.get<bool>();
    }
    return node;
}

void checkValues(const Graph& graph)
{
    std::set<std::string> assigned;
    const auto assign = [&](const std::vector<ValueRef>& values) {
        for (const ValueRef& value : values) {
            if (!assigned.insert(value.name).second) {
                throw Malformed("the value " + value.name + " is assigned twice");
            }
        }
    };
    const auto requireDescribed = [&](const ValueRef& value) {
        if (value.kind == ValueKind::Tensor && !graph.tensors.contains(value.name)) {
            throw Malformed("the value " + value.name + " has no shape");
        }
    };
    const auto read = [&](const std::vector<ValueRef>& values) {
        for (const ValueRef& value : values) {
            if (!assigned.contains(value.name)) {
                throw Malformed("the value " + value.name + " is read before it exists");
            }
            requireDescribed(value);
        }
    };
    for (const Argument& input : graph.inputs) {
        assign(input.references());
        std::ranges::for_each(input.references(), requireDescribed);
    }
    for (const Node& node : graph.nodes) {
        read(node.reads());
        assign(node.results());
    }
    for (const Argument& output : graph.outputs) {
        read(output.references());
    }
}

} // namespace

std::pair<std::string, const Json&> openUnion(const Json& json)
{
    if (!json.is_object() || json.size() != 1) {
        throw Malformed("a value has no single type");
    }
    return {json.begin().key(), json.begin().value()};
}

TensorInfo readTensorInfo(const Json& json)
{
    requireStrided(json.at("layout"));
    TensorInfo info{.dtype = readDType(json.at("dtype"))};
    for (const Json& size : json.at("sizes")) {
        info.sizes.push_back(readSymbolic(size));
    }
    for (const Json& stride : json.at("strides")) {
        info.strides.push_back(readSymbolic(stride));
    }
    info.offset = readSymbolic(json.at("storage_offset"));
    info.requiresGrad = json.at("requires_grad");
    return info;
}

Graph readGraph(const Json& json)
{
    Graph graph;
    graph.inputs = readArguments(json.at("inputs"));
    graph.outputs = readArguments(json.at("outputs"));
    graph.returnsBareTensor = json.value("is_single_tensor_return", false);
    for (const Json& item : json.at("nodes")) {
        Node node = readNode(item);
        // A node without results uses its index, which cannot clash with a value's name.
        node.id = node.result().empty() ? std::to_string(graph.nodes.size()) : node.result();
        graph.nodes.push_back(std::move(node));
    }
    for (const auto& [name, info] : json.at("tensor_values").items()) {
        graph.tensors[inertIdentifier(name)] = readTensorInfo(info);
    }
    for (const ValueKind kind : {ValueKind::Int, ValueKind::Float, ValueKind::Bool}) {
        const Json table = json.value(entryFor(valueTables, kind), Json::object());
        for (const auto& [name, value] : table.items()) {
            graph.scalars[inertIdentifier(name)] = {kind, readSymbolic(value)};
        }
    }
    checkValues(graph);
    return graph;
}

} // namespace bitpress::pt2
