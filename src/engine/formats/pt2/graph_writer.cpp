#include "engine/core/digest.h"
#include "engine/core/text.h"
#include "engine/formats/pt2/graph_json.h"
#include "engine/formats/pt2/schema.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace bitpress::pt2 {
namespace {

Json tagged(std::string_view tag, Json content)
{
    Json json = Json::object();
    json[tag] = std::move(content);
    return json;
}

Json writeReal(double value)
{
    if (std::isnan(value)) {
        return "NaN";
    }
    if (std::isinf(value)) {
        return value > 0 ? "Infinity" : "-Infinity";
    }
    return value;
}

Json cpuDevice()
{
    return {{"type", "cpu"}, {"index", nullptr}};
}

Json writeListItem(const Argument& item, ArgumentList::Kind kind)
{
    using enum ArgumentList::Kind;
    Json json = writeArgument(item);
    const bool symbolicList = kind == SymInts || kind == SymFloats || kind == SymBools;
    const bool keepsTag =
        kind == OptionalTensors || (symbolicList && item.as<ValueRef>() == nullptr);
    return keepsTag ? json : json.front();
}

struct ArgumentWriter {
    Json operator()(std::monostate) const { return tagged("as_none", true); }
    Json operator()(bool value) const { return tagged("as_bool", value); }
    Json operator()(int64_t value) const { return tagged("as_int", value); }
    Json operator()(double value) const { return tagged("as_float", writeReal(value)); }
    Json operator()(const std::string& text) const { return tagged("as_string", text); }
    Json operator()(StridedLayout) const { return tagged("as_layout", stridedLayoutCode); }
    Json operator()(AnyDevice) const { return tagged("as_device", cpuDevice()); }

    /// No .pt2 holds one. This tells graphs apart for the cache of calibrations.
    Json operator()(const OnnxPart& part) const { return tagged("as_onnx", sha256(*part.model)); }

    Json operator()(DType dtype) const
    {
        return tagged("as_scalar_type", entryFor(dtypeCodes, dtype));
    }

    Json operator()(MemoryFormat format) const
    {
        return tagged("as_memory_format", entryFor(memoryFormatCodes, format));
    }

    Json operator()(std::complex<double> value) const
    {
        return tagged("as_complex",
                      {{"real", writeReal(value.real())}, {"imag", writeReal(value.imag())}});
    }

    Json operator()(const ValueRef& value) const
    {
        return tagged(entryFor(valueTags, value.kind),
                      tagged(value.kind == ValueKind::Tensor ? "name" : "as_name", value.name));
    }

    Json operator()(const ArgumentList& list) const
    {
        Json items = Json::array();
        for (const Argument& item : list.items) {
            items.push_back(writeListItem(item, list.kind));
        }
        return tagged(entryFor(listTags, list.kind), std::move(items));
    }

    Json operator()(const Subgraph& body) const
    {
        return tagged("as_graph", {{"name", body.name}, {"graph", writeGraph(*body.graph)}});
    }
};

Json writeArguments(const std::vector<Argument>& arguments)
{
    Json json = Json::array();
    for (const Argument& argument : arguments) {
        json.push_back(writeArgument(argument));
    }
    return json;
}

Json writeSymbolic(const Symbolic& symbolic)
{
    const bool hasHint = !std::holds_alternative<std::monostate>(symbolic.hint);
    Json hint = hasHint ? std::visit(ArgumentWriter{}, symbolic.hint) : Json();
    if (symbolic.expression.empty()) {
        return hint;
    }
    return tagged("as_expr", {{"expr_str", symbolic.expression}, {"hint", hint}});
}

Json writeSymbolics(const std::vector<Symbolic>& values)
{
    Json json = Json::array();
    for (const Symbolic& value : values) {
        json.push_back(writeSymbolic(value));
    }
    return json;
}

/// torch.export.unflatten needs a stack on every node, so an empty one becomes a placeholder.
std::string writeModuleStack(const std::vector<ModuleCall>& stack)
{
    std::vector<std::string> entries;
    entries.reserve(stack.size());
    for (const ModuleCall& call : stack) {
        entries.push_back(join({call.key, call.path, call.className}, ","));
    }
    return entries.empty() ? "_empty_nn_module_stack_from_metadata_hook,"
                             "_empty_nn_module_stack_from_metadata_hook,"
                             "_empty_nn_module_stack_from_metadata_hook"
                           : join(entries, ";");
}

Json writeNode(const Node& node)
{
    const bool isPythonFunction = node.target.starts_with("_operator.") ||
                                  node.target.starts_with("math.") ||
                                  node.target.starts_with("torch.");
    Json inputs = Json::array();
    for (const NamedArgument& input : node.inputs) {
        inputs.push_back({{"name", input.name},
                          {"arg", writeArgument(input.argument)},
                          {"kind", input.keyword ? 2 : 1}});
    }
    Json json{{"target", std::string(isPythonFunction ? "" : operatorPrefix) + node.target},
              {"inputs", std::move(inputs)},
              {"outputs", writeArguments(node.outputs)},
              {"metadata", tagged("nn_module_stack", writeModuleStack(node.moduleStack))}};
    if (node.returnsBareTensor) {
        json["is_hop_single_tensor_return"] = *node.returnsBareTensor;
    }
    return json;
}

} // namespace

Json writeArgument(const Argument& argument)
{
    return std::visit(ArgumentWriter{}, argument.value);
}

Json writeTensorInfo(const TensorInfo& info)
{
    return {{"dtype", entryFor(dtypeCodes, info.dtype)},
            {"sizes", writeSymbolics(info.sizes)},
            {"strides", writeSymbolics(info.strides)},
            {"storage_offset", writeSymbolic(info.offset)},
            {"requires_grad", info.requiresGrad},
            {"device", cpuDevice()},
            {"layout", stridedLayoutCode}};
}

Json writeGraph(const Graph& graph)
{
    Json json{{"inputs", writeArguments(graph.inputs)},
              {"outputs", writeArguments(graph.outputs)},
              {"nodes", Json::array()},
              {"is_single_tensor_return", graph.returnsBareTensor},
              {"custom_obj_values", Json::object()}};
    for (const std::string_view table : valueTables) {
        json[table] = Json::object();
    }
    const auto describe = [&](const std::vector<ValueRef>& values) {
        for (const auto& [name, kind] : values) {
            if (const auto tensor = graph.tensors.find(name); tensor != graph.tensors.end()) {
                json["tensor_values"][name] = writeTensorInfo(tensor->second);
            } else if (const auto scalar = graph.scalars.find(name);
                       scalar != graph.scalars.end()) {
                json[entryFor(valueTables, scalar->second.kind)][name] =
                    writeSymbolic(scalar->second.value);
            }
        }
    };
    for (const Argument& input : graph.inputs) {
        describe(input.references());
    }
    for (const Node& node : graph.nodes) {
        json["nodes"].push_back(writeNode(node));
        describe(node.results());
    }
    return json;
}

} // namespace bitpress::pt2
