// Scaled dot-product attention: ONNX Runtime's fused kernel, or standard operators.

#include "engine/backends/onnx/builder.h"
#include "engine/graph/cache.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace bitpress::lowering {
namespace {

/// True where a query may look at a key.
std::string causalMask(Builder& b, const std::string& scores)
{
    const std::string ones =
        b.add("Expand", {b.integer(1), b.shapeOf(scores, -2, b.info("query").rank())});
    return b.cast(b.add("Trilu", {ones}, {{"upper", int64_t{0}}}), DType::Int64, DType::Bool);
}

double scaleOf(Builder& b)
{
    const std::optional<int64_t> width = b.info("query").sizes.back().fixed();
    if (b.node().find("scale") == nullptr && !width) {
        throw NoLowering("heads of dynamic width");
    }
    return b.node().number("scale", 1 / std::sqrt(static_cast<double>(width.value_or(1))));
}

/// The keys or values, with each head repeated for the queries that share it.
std::string perQueryHead(Builder& b, const char* argument)
{
    const int64_t axis = b.info("query").rank() - 3;
    if (b.node().integer("enable_gqa", 0) == 0 ||
        b.info("query").sizes.at(axis).sameAs(b.info(argument).sizes.at(axis))) {
        return b.tensor(argument);
    }
    const std::optional<int64_t> queries = b.info("query").sizes[axis].fixed();
    const std::optional<int64_t> shared = b.info(argument).sizes[axis].fixed();
    if (!queries || !shared) {
        throw NoLowering("a dynamic number of heads");
    }
    std::vector<int64_t> heads(*queries);
    for (int64_t head = 0; head < *queries; ++head) {
        heads[head] = head * *shared / *queries;
    }
    return b.add("Gather", {b.tensor(argument), b.integers(heads)}, {{"axis", axis}});
}

/// Without a mask the fused kernel never holds all the scores at once, and is at least as fast.
bool suitsFusedKernel(Builder& b)
{
    const TensorInfo& query = b.info("query");
    if (b.settings().standardOperatorsOnly || query.rank() != 4 || query.dtype != DType::Float32 ||
        b.node().find("attn_mask") != nullptr || b.node().integer("is_causal", 0) != 0 ||
        !query.sizes[1].fixed() || !query.sizes[3].fixed()) {
        return false;
    }
    if (takesCache(b.model())) { // each step would transpose all of the encoder's keys and values
        return false;
    }
    return std::ranges::all_of(std::array{"key", "value"}, [&](const char* argument) {
        const TensorInfo& other = b.info(argument);
        return other.rank() == 4 && std::ranges::all_of(std::array{0, 1, 3}, [&](int axis) {
                   return other.sizes[axis].sameAs(query.sizes[axis]);
               });
    });
}

/// The kernel takes and gives [batch, length, heads × width]. The runtime cancels these transposes
/// against the model's own.
std::string fused(Builder& b)
{
    const int64_t heads = *b.info("query").sizes[1].fixed();
    const int64_t width = *b.info("query").sizes[3].fixed();
    std::vector<std::string> inputs;
    for (const char* argument : {"query", "key", "value"}) {
        inputs.push_back(b.add("Reshape", {b.transpose(b.tensor(argument), 4, 1, 2),
                                           b.integers({0, 0, heads * width})}));
    }
    const std::string attended =
        b.add("MultiHeadAttention", inputs,
              {{"num_heads", heads}, {"scale", static_cast<float>(scaleOf(b))}});
    b.markRuntimeOperator();
    return b.transpose(b.add("Reshape", {attended, b.integers({0, 0, heads, width})}), 4, 1, 2);
}

Results scaledDotProduct(Builder& b)
{
    const Node& node = b.node();
    const DType dtype = b.info("query").dtype;
    if (node.number("dropout_p", 0) != 0) {
        throw NoLowering("dropout");
    }
    if (std::string cached = cachedAttention(b, scaleOf(b)); !cached.empty()) {
        return cached;
    }
    if (suitsFusedKernel(b)) {
        return fused(b);
    }
    const std::string keys = b.transpose(perQueryHead(b, "key"), b.info("key").rank(), -2, -1);
    std::string scores =
        b.add("Mul", {b.add("MatMul", {b.tensor("query"), keys}), b.scalar(scaleOf(b), dtype)});

    // The lowest float stands for minus infinity, so that the softmax never gives NaN. PyTorch
    // gives zeros for a fully masked query, and multiplying by `looks` (0 or 1) does the same.
    const std::string lowest = b.scalar(std::numeric_limits<float>::lowest(), dtype);
    const std::string zero = b.scalar(0, dtype);
    const OnnxGraph::Attributes alongKeys{{"axes", std::vector<int64_t>{-1}}};
    std::string looks;
    if (node.integer("is_causal", 0) != 0) {
        scores = b.add("Add", {scores, b.add("Where", {causalMask(b, scores), zero, lowest})});
    } else if (node.find("attn_mask") != nullptr && b.info("attn_mask").dtype == DType::Bool) {
        scores = b.add("Add", {scores, b.add("Where", {b.tensor("attn_mask"), zero, lowest})});
        looks = b.add("ReduceMax", {b.operand("attn_mask", dtype)}, alongKeys);
    } else if (node.find("attn_mask") != nullptr) {
        const std::string bias = b.operand("attn_mask", dtype);
        scores = b.add("Add", {scores, b.add("Max", {bias, lowest})});
        looks = b.cast(b.add("GreaterOrEqual", {b.add("ReduceMax", {bias}, alongKeys), lowest}),
                       DType::Bool, dtype);
    }
    const std::string attended = b.add(
        "MatMul", {b.add("Softmax", {scores}, {{"axis", int64_t{-1}}}), perQueryHead(b, "value")});
    return looks.empty() ? attended : b.add("Mul", {attended, looks});
}

} // namespace

Lowerings attention()
{
    return {{"aten.scaled_dot_product_attention", scaledDotProduct}};
}

} // namespace bitpress::lowering
