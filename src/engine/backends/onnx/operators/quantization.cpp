// Quantize and dequantize nodes, in the forms that ONNX Runtime fuses into integer kernels.

#include "engine/backends/onnx/builder.h"
#include "engine/graph/qdq.h"

#include <algorithm>
#include <cmath>

namespace bitpress::lowering {
namespace {

const Weight& storedArgument(Builder& b, const Node& node, std::string_view argument)
{
    const Weight* weight = b.model().findWeight(node.valueOf(argument));
    if (weight == nullptr) {
        throw NoLowering("scales or codes that are computed");
    }
    return *weight;
}

std::string perTensor(Builder& b, const char* type)
{
    const Node& node = b.node();
    const DType dtype = std::get<DType>(node.find("dtype")->value);
    if (sizeOf(dtype) != 1 || node.integer("quant_max", 0) - node.integer("quant_min", 0) != 255) {
        throw NoLowering("a range other than 8 full bits");
    }
    return b.add(type, {b.tensor("input"), b.scalar(node.number("scale", 1), DType::Float32),
                        b.scalar(node.number("zero_point", 0), dtype)});
}

std::string dequantizeChannels(Builder& b, const Node& node, const std::string& codes, int64_t axis)
{
    const Weight& scales = storedArgument(b, node, "scales");
    const Tensor zeroPoints = storedArgument(b, node, "zero_points")
                                  .tensor.as(std::get<DType>(node.find("dtype")->value));
    return b.add(
        "DequantizeLinear",
        {codes, b.constant(scales.tensor.as(DType::Float32), scales.name), b.constant(zeroPoints)},
        {{"axis", axis}});
}

} // namespace

std::string layerBias(Builder& b)
{
    const Node* input = b.producerOf("input", qdq::dequantize);
    const Node* weight = b.producerOf("weight", qdq::dequantizeChannels);
    const Weight* bias = b.model().findWeight(b.node().valueOf("bias"));
    if (input == nullptr || weight == nullptr || bias == nullptr) {
        return b.tensor("bias");
    }
    const Tensor scales = storedArgument(b, *weight, "scales").tensor.as(DType::Float32).clone();
    if (bias->tensor.shape() != scales.shape()) {
        return b.tensor("bias");
    }
    const Tensor values = bias->tensor.as(DType::Float32);
    const Tensor codes(DType::Int32, values.shape());
    for (int64_t channel = 0; channel < values.count(); ++channel) {
        float& scale = scales.values<float>()[channel];
        scale *= static_cast<float>(input->number("scale", 1));
        codes.values<int32_t>()[channel] = static_cast<int32_t>(
            std::llround(static_cast<double>(values.values<float>()[channel]) / scale));
    }
    return b.add(
        "DequantizeLinear",
        {b.constant(codes, bias->name + "_int32"), b.constant(scales, bias->name + "_scale")},
        {{"axis", int64_t{0}}});
}

std::string transposedWeight(Builder& b)
{
    // The runtime transposes once, on loading, so that a tied weight is stored in one layout only.
    const Node* weight = b.producerOf("weight", qdq::dequantizeChannels);
    if (weight == nullptr) {
        return b.transpose(b.tensor("weight"), b.info("weight").rank(), 0, 1);
    }
    const std::string codes = b.transpose(b.nameOf(weight->valueOf("input")), 2, 0, 1);
    return dequantizeChannels(b, *weight, codes, 1 - weight->integer("axis", 0));
}

Lowerings quantization()
{
    return {
        {qdq::quantize, [](Builder& b) { return perTensor(b, "QuantizeLinear"); }},
        {qdq::dequantize, [](Builder& b) { return perTensor(b, "DequantizeLinear"); }},
        {qdq::dequantizeChannels,
         [](Builder& b) {
             return dequantizeChannels(b, b.node(), b.tensor("input"), b.node().integer("axis", 0));
         }},
    };
}

} // namespace bitpress::lowering
