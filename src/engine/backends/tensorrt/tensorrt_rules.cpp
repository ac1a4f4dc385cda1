#include "engine/backends/tensorrt/tensorrt_rules.h"

#include "engine/backends/onnx/plain_constants.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/runtime/aten.h"

#include <set>

namespace bitpress {
namespace {

using Operation = OnnxGraph::Operation;

constexpr int64_t newestOpsetOfTensorRt = 20;

/// Of the standard operators that an export can hold, those that TensorRT 10.0's parser lacks.
bool isUnknownToTensorRt(const std::string& type)
{
    static const std::set<std::string> unknown{
        "AffineGrid",    "BitShift",  "BitwiseAnd", "BitwiseNot", "BitwiseOr",
        "BitwiseXor",    "Col2Im",    "Compress",   "DFT",        "Det",
        "MatMulInteger", "MaxUnpool", "STFT",       "Unique",     "DynamicQuantizeLinear"};
    return unknown.contains(type) ||
           (type.find("Sequence") != std::string::npos && type != "ReverseSequence");
}

bool isQdqOperation(const Operation& operation)
{
    return operation.type == "QuantizeLinear" || operation.type == "DequantizeLinear";
}

/// Empty if the operation keeps the rules.
Message faultOf(const OnnxGraph& graph, const Operation& operation)
{
    if (operation.ofRuntime || isUnknownToTensorRt(operation.type)) {
        return msg("it has no operator %1").with(operation.type);
    }
    if (!isQdqOperation(operation)) {
        const Tensor* operand = constantInput(graph, operation, 0);
        return operand != nullptr && operand->dtype() == DType::Int8
                   ? msg("it reads int8 constants only through DequantizeLinear")
                   : Message();
    }
    const Tensor* scales = constantInput(graph, operation, 1);
    const Tensor* zeroPoints = constantInput(graph, operation, 2);
    if (scales == nullptr || !toAten(*scales).gt(0).all().item().toBool()) {
        return msg("its scales must be positive constants");
    }
    if (zeroPoints == nullptr || zeroPoints->dtype() != DType::Int8 ||
        toAten(*zeroPoints).any().item().toBool()) {
        return msg("its codes must be int8, with a zero point of 0");
    }
    return scales->count() > 1 && constantInput(graph, operation, 0) == nullptr
               ? msg("its activations must have one scale")
               : Message();
}

} // namespace

void requireTensorRtRules(const OnnxGraph& graph)
{
    const Message remedy =
        msg("Export as ONNX for ONNX Runtime, or change that part of the model.");
    if (graph.opset > newestOpsetOfTensorRt) {
        throw inputError(msg("TensorRT 10 reads opsets up to %1, and the file would have %2.")
                             .with(newestOpsetOfTensorRt, graph.opset),
                         remedy);
    }
    Message first;
    std::vector<std::string> names;
    graph.forEachOperation([&](const Operation& operation) {
        const Message fault = faultOf(graph, operation);
        first = first.empty() ? fault : first;
        if (!fault.empty() && fault.text() == first.text()) {
            names.push_back(operation.name);
        }
    });
    if (!names.empty()) {
        throw inputError(
            msg("TensorRT cannot read these nodes, because %1: %2.").with(first, joinSome(names)),
            remedy);
    }
}

} // namespace bitpress
