// Linear layers whose activations are quantized on every call, or whose weights are int4.

#include "engine/export/onnx/builder.h"
#include "engine/graph/qdq.h"

namespace bitpress::lowering {
namespace {

// MatMulNBits's levels of accuracy.
constexpr int64_t inFloat32 = 1;
constexpr int64_t inInt8 = 4;

/// DynamicQuantizeLinear gives the codes, the scale and the zero point, as its outputs 0 to 2.
std::string outputBeside(const std::string& scale, int index)
{
    return scale.substr(0, scale.rfind(':') + 1) + std::to_string(index);
}

Results chooseScale(Builder& b)
{
    if (std::get<DType>(b.node().find("dtype")->value) != DType::UInt8) {
        throw NoLowering("signed codes");
    }
    const std::vector<std::string> found =
        b.addWithOutputs(3, "DynamicQuantizeLinear", {b.tensor("input")});
    return std::vector{found[1], found[2]};
}

/// As ONNX Runtime's own quantizer writes it, which is what the runtime fuses into one kernel.
std::string dynamicProduct(Builder& b, const Node& input, const Node& weight)
{
    const std::string scale = b.nameOf(input.valueOf("scale"));
    const std::string codes = b.transpose(b.nameOf(weight.valueOf("input")), 2, 0, 1);
    const std::string sums =
        b.add("MatMulInteger",
              {outputBeside(scale, 0), codes, outputBeside(scale, 2), b.scalar(0, DType::Int8)});
    return b.add("Mul", {b.cast(sums, DType::Int32, DType::Float32),
                         b.add("Mul", {scale, b.nameOf(weight.valueOf("scales"))})});
}

std::string int4Product(Builder& b, const Node& weight)
{
    const Shape size = weight.integers("size");
    const int64_t groupSize = 2 * b.model().findWeight(weight.valueOf("codes"))->tensor.shape()[2];
    const bool rounds = b.producerOf("input", qdq::roundGroups) != nullptr;
    const std::string product = b.add(
        "MatMulNBits",
        {b.tensor("input"), b.nameOf(weight.valueOf("codes")), b.nameOf(weight.valueOf("scales"))},
        {{"K", size[1]},
         {"N", size[0]},
         {"bits", int64_t{4}},
         {"block_size", groupSize},
         {"accuracy_level", rounds ? inInt8 : inFloat32}});
    b.markRuntimeOperator();
    return product;
}

} // namespace

std::string quantizedProduct(Builder& b)
{
    if (const Node* weight = b.producerOf("weight", qdq::unpack)) {
        return int4Product(b, *weight);
    }
    const Node* input = b.producerOf("input", qdq::dequantizeDynamic);
    const Node* weight = b.producerOf("weight", qdq::dequantizeChannels);
    return input != nullptr && weight != nullptr ? dynamicProduct(b, *input, *weight) : "";
}

Lowerings quantizedProducts()
{
    // A product reads past the last three, and does their work itself.
    return {
        {qdq::chooseScale, chooseScale},
        {qdq::quantizeDynamic, [](Builder& b) { return outputBeside(b.tensor("scale"), 0); }},
        {qdq::dequantizeDynamic,
         [](Builder& b) {
             return b.add("DequantizeLinear",
                          {b.tensor("input"), b.tensor("scale"), b.tensor("zero_point")});
         }},
        {qdq::roundGroups, [](Builder& b) { return b.tensor("input"); }},
        {qdq::unpack, [](Builder& b) { return b.tensor("codes"); }},
    };
}

} // namespace bitpress::lowering
