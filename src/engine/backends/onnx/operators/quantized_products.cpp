// Linear layers whose weights are packed in groups: int4 or int8.

#include "engine/backends/onnx/builder.h"
#include "engine/graph/qdq.h"

namespace bitpress::lowering {
namespace {

// Values of MatMulNBits's accuracy_level attribute.
constexpr int64_t inFloat32 = 1;
constexpr int64_t inInt8 = 4;

std::string packedProduct(Builder& b, const Node& weight)
{
    const Shape size = weight.integers("size");
    const Shape codes = b.model().findWeight(weight.valueOf("codes"))->tensor.shape();
    const bool isInt4 =
        qdq::isInt4(DType::UInt8, b.model().graph.tensors.at(weight.valueOf("scales")).dtype);
    std::string scales = b.nameOf(weight.valueOf("scales"));
    if (!isInt4) { // the runtime widens them once, on loading
        scales = b.cast(scales, DType::BFloat16, DType::Float32);
    }
    const bool rounds = b.producerOf("input", qdq::roundGroups) != nullptr;
    std::vector<std::string> inputs{b.tensor("input"), b.nameOf(weight.valueOf("codes")), scales};
    if (weight.find("zero_points") != nullptr) {
        inputs.push_back(b.nameOf(weight.valueOf("zero_points")));
    }
    const std::string product = b.add("MatMulNBits", inputs,
                                      {{"K", size[1]},
                                       {"N", size[0]},
                                       {"bits", int64_t{isInt4 ? 4 : 8}},
                                       {"block_size", codes[2] * (isInt4 ? 2 : 1)},
                                       {"accuracy_level", rounds ? inInt8 : inFloat32}});
    b.markRuntimeOperator();
    return product;
}

} // namespace

std::string quantizedProduct(Builder& b)
{
    const Node* weight = b.producerOf("weight", qdq::unpack);
    return weight != nullptr ? packedProduct(b, *weight) : "";
}

Lowerings quantizedProducts()
{
    // Pass-throughs: MatMulNBits quantizes its input and unpacks its weight itself.
    return {
        {qdq::roundGroups, [](Builder& b) { return b.tensor("input"); }},
        {qdq::unpack, [](Builder& b) { return b.tensor("codes"); }},
    };
}

} // namespace bitpress::lowering
