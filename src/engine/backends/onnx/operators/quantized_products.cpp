// Linear layers whose weights are int4.

#include "engine/backends/onnx/builder.h"
#include "engine/graph/qdq.h"

namespace bitpress::lowering {
namespace {

// Values of MatMulNBits's accuracy_level attribute.
constexpr int64_t inFloat32 = 1;
constexpr int64_t inInt8 = 4;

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
    const Node* weight = b.producerOf("weight", qdq::unpack);
    return weight != nullptr ? int4Product(b, *weight) : "";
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
