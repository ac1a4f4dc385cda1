#include "engine/backends/onnx/plain_constants.h"

#include "engine/runtime/aten.h"

namespace bitpress {
namespace {

/// The operation's result, if it only prepares a constant.
std::optional<Tensor> foldedConstant(const OnnxGraph& graph, const OnnxGraph::Operation& operation)
{
    const Tensor* codes = constantInput(graph, operation, 0);
    if (codes != nullptr && operation.type == "Transpose" && codes->dtype() == DType::Int8) {
        const auto& order = std::get<std::vector<int64_t>>(operation.attributes.at("perm"));
        return fromAten(toAten(*codes).permute(order).contiguous());
    }
    if (codes != nullptr && operation.type == "DequantizeLinear" &&
        codes->dtype() == DType::Int32) {
        return fromAten(toAten(*codes).mul(toAten(*constantInput(graph, operation, 1))));
    }
    return std::nullopt;
}

} // namespace

const Tensor* constantInput(const OnnxGraph& graph, const OnnxGraph::Operation& operation,
                            size_t index)
{
    const auto found = index < operation.inputs.size()
                           ? graph.initializers.find(operation.inputs[index])
                           : graph.initializers.end();
    return found != graph.initializers.end() ? &found->second : nullptr;
}

OnnxGraph withPlainConstants(OnnxGraph graph)
{
    std::erase_if(graph.operations, [&](const OnnxGraph::Operation& operation) {
        const std::optional<Tensor> folded = foldedConstant(graph, operation);
        if (folded) {
            graph.initializers[operation.outputs.at(0)] = *folded;
        }
        return folded.has_value();
    });
    graph.dropUnused();
    return graph;
}

} // namespace bitpress
