// Scaled dot-product attention, spelt out in standard operators.

#include "engine/export/onnx/builder.h"

#include <cmath>
#include <limits>

namespace bitpress::lowering {
namespace {

/// True where a query may look at a key.
std::string causalMask(Builder& b, const std::string& scores)
{
    const std::string ones =
        b.add("Expand", {b.scalar(1, DType::Int64), b.shapeOf(scores, -2, b.info("query").rank())});
    return b.cast(b.add("Trilu", {ones}, {{"upper", int64_t{0}}}), DType::Int64, DType::Bool);
}

Results scaledDotProduct(Builder& b)
{
    const Node& node = b.node();
    const TensorInfo& query = b.info("query");
    if (node.number("dropout_p", 0) != 0) {
        throw NoLowering("dropout");
    }
    if (node.integer("enable_gqa", 0) != 0 &&
        !query.sizes.at(query.rank() - 3).sameAs(b.info("key").sizes.at(query.rank() - 3))) {
        throw NoLowering("grouped queries");
    }
    if (node.find("scale") == nullptr && !query.sizes.back().fixed()) {
        throw NoLowering("heads of dynamic width");
    }
    const auto width = static_cast<double>(query.sizes.back().fixed().value_or(1));
    const std::string keys = b.transpose(b.tensor("key"), b.info("key").rank(), -2, -1);
    std::string scores =
        b.add("Mul", {b.add("MatMul", {b.tensor("query"), keys}),
                      b.scalar(node.number("scale", 1 / std::sqrt(width)), query.dtype)});

    std::string allowed;
    if (node.integer("is_causal", 0) != 0) {
        allowed = causalMask(b, scores);
    } else if (node.find("attn_mask") != nullptr && b.info("attn_mask").dtype == DType::Bool) {
        allowed = b.tensor("attn_mask");
    } else if (node.find("attn_mask") != nullptr) {
        scores = b.add("Add", {scores, b.operand("attn_mask", query.dtype)});
    }
    const std::string zero = b.scalar(0, query.dtype);
    if (!allowed.empty()) {
        const std::string never = b.scalar(-std::numeric_limits<double>::infinity(), query.dtype);
        scores = b.add("Add", {scores, b.add("Where", {allowed, zero, never})});
    }
    std::string attended =
        b.add("MatMul", {b.add("Softmax", {scores}, {{"axis", int64_t{-1}}}), b.tensor("value")});
    if (node.find("attn_mask") == nullptr) {
        return attended;
    }
    // PyTorch gives zeros for a query that may look at nothing, where the softmax gives NaN.
    return b.add("Where", {b.add("IsNaN", {attended}), zero, attended});
}

} // namespace

Lowerings attention()
{
    return {{"aten.scaled_dot_product_attention", scaledDotProduct}};
}

} // namespace bitpress::lowering
