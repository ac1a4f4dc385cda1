#include "engine/backends/onnx/batch_axes.h"

#include "engine/graph/emitter.h"
#include "engine/graph/layers.h"

#include <algorithm>

namespace bitpress::lowering {
namespace {

/// The arguments that lack an axis.
std::vector<std::string> shortArguments(const Node& node, const Graph& graph)
{
    const auto rankOf = [&](const char* argument) {
        const auto info = graph.tensors.find(node.valueOf(argument));
        return info == graph.tensors.end() ? -1 : info->second.rank();
    };
    const std::string op = node.op();
    const LayerKind kind = layerKindOf(node);
    if (kind == LayerKind::Convolution || kind == LayerKind::TransposedConvolution) {
        return rankOf("input") < rankOf("weight") ? std::vector<std::string>{"input"}
                                                  : std::vector<std::string>();
    }
    const size_t digit = op.find_first_of("123");
    const bool lacksBatch = op.find("_pool") != std::string::npos && digit != std::string::npos &&
                            rankOf("self") == op[digit] - '0' + 1;
    if (lacksBatch || (op == "aten.col2im" && rankOf("self") == 2)) {
        return {"self"};
    }
    static const std::set<std::string> alongAxis{"aten.sum",          "aten.prod",
                                                 "aten.mean",         "aten.amax",
                                                 "aten.amin",         "aten.max",
                                                 "aten.min",          "aten.argmax",
                                                 "aten.argmin",       "aten.any",
                                                 "aten.all",          "aten.var",
                                                 "aten.std",          "aten.cumsum",
                                                 "aten.softmax",      "aten._softmax",
                                                 "aten.log_softmax",  "aten._log_softmax",
                                                 "aten.gather",       "aten.scatter",
                                                 "aten.scatter_add",  "aten.scatter_reduce",
                                                 "aten.index_select", "aten.topk",
                                                 "aten.flip",         "aten.logsumexp",
                                                 "aten.index_add",    "aten.index_copy",
                                                 "aten.index_fill",   "aten.linalg_vector_norm"};
    std::vector<std::string> names;
    for (const char* argument : {"self", "index", "src", "source"}) {
        if (alongAxis.contains(op) && node.find("other") == nullptr && rankOf(argument) == 0) {
            names.emplace_back(argument);
        }
    }
    return names;
}

TensorInfo withFirstAxis(const TensorInfo& info)
{
    std::vector<Symbolic> sizes = info.sizes;
    sizes.insert(sizes.begin(), {int64_t{1}});
    return describeTensor(info.dtype, sizes);
}

} // namespace

std::optional<Graph> withMissingAxis(const Node& node, const Graph& graph)
{
    const std::vector<std::string> arguments = shortArguments(node, graph);
    if (arguments.empty()) {
        return std::nullopt;
    }
    Graph padded;
    for (const ValueRef& value : node.reads()) {
        padded.inputs.push_back({value});
        if (value.kind == ValueKind::Tensor) {
            padded.tensors[value.name] = graph.tensors.at(value.name);
        } else {
            padded.scalars[value.name] = {value.kind};
        }
    }
    Emitter emitter(padded, node.moduleStack);
    Node inner = node;
    for (const std::string& argument : arguments) {
        const std::string value = node.valueOf(argument);
        inner.set(argument, Argument::tensor(emitter.apply("aten.unsqueeze.default", value,
                                                           {{"dim", {int64_t{0}}}},
                                                           withFirstAxis(emitter.info(value)))));
    }
    const bool isScalar = graph.tensors.at(node.valueOf(arguments[0])).rank() == 0;
    std::vector<TensorInfo> results;
    for (const ValueRef& result : node.results()) {
        const TensorInfo& info = graph.tensors.at(result.name);
        results.push_back(isScalar && info.rank() > 0 ? info : withFirstAxis(info));
    }
    const std::vector<std::string> names =
        emitter.addWithResults(inner.target, inner.inputs, results, "padded");
    padded.nodes.back().id = node.id;
    for (size_t i = 0; i < names.size(); ++i) {
        const TensorInfo& info = graph.tensors.at(node.results()[i].name);
        std::string result = names[i];
        if (info.rank() < results[i].rank()) { // a reduction may have dropped the axis already
            result = isScalar
                         ? emitter.apply("aten.reshape.default", result,
                                         {{"shape", integerList({})}}, info)
                         : emitter.apply("aten.squeeze.dim", result, {{"dim", {int64_t{0}}}}, info);
        }
        padded.outputs.push_back(Argument::tensor(result));
    }
    return padded;
}

} // namespace bitpress::lowering
