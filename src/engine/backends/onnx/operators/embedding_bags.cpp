// Look-ups that pool each bag of rows into one, or limit the rows' lengths.

#include "engine/backends/onnx/builder.h"

#include <cmath>

namespace bitpress::lowering {
namespace {

/// Pools the rows of each bag. `offsets` says where in `indices` each bag starts.
Results embeddingBag(Builder& b)
{
    constexpr int64_t byMean = 1;
    constexpr int64_t byMaximum = 2;
    const int64_t mode = b.node().integer("mode", 0);
    const DType dtype = b.resultInfo().dtype;
    const std::string indices = b.operand("indices", DType::Int64);
    const std::string offsets = b.operand("offsets", DType::Int64);
    const std::string zero = b.integer(0);
    const std::string one = b.integer(1);

    // An index's bag is the number of bags that start at or before it, less one.
    const std::string room = b.add("Add", {b.add("Shape", {indices}), one});
    const std::string starts =
        scattered(b, b.add("Expand", {zero, room}), 0, offsets, b.expandLike(one, offsets), "add");
    const std::string counted = b.add("Sub", {b.add("CumSum", {starts, zero}), one});
    const std::string bags = b.slice(counted, 0, b.integers({0}), b.integers({-1}));

    std::string shares = b.node().find("per_sample_weights") != nullptr
                             ? b.tensor("per_sample_weights")
                             : b.expandLike(b.scalar(1, dtype), indices);
    // A negative index counts from the end, but for the internal forms -1 means none.
    if (b.node().find("padding_idx") != nullptr &&
        (b.node().op() == "aten.embedding_bag" || b.node().integer("padding_idx", -1) >= 0)) {
        const std::string padding = b.add(
            "Mod", {b.operand("padding_idx", DType::Int64), b.lengthOf(b.tensor("weight"), 0)});
        shares = b.add("Where", {b.add("Equal", {indices, padding}), b.scalar(0, dtype), shares});
    }
    shares = b.unsqueeze(shares, {1});
    const auto pool = [&](const std::string& rows, double start, const char* reduction) {
        const std::string shape = b.concat({b.add("Shape", {offsets}), b.shapeOf(rows, 1, 2)});
        return scattered(b, b.add("Expand", {b.scalar(start, dtype), shape}), 0,
                         b.expandLike(b.unsqueeze(bags, {1}), rows), rows, reduction);
    };
    const std::string rows = b.add("Gather", {b.tensor("weight"), indices});
    const std::string none = b.scalar(0, dtype); // the result for an empty bag
    std::string pooled = pool(b.add("Mul", {rows, shares}), 0, "add");
    if (mode == byMean) {
        pooled = b.add("Div", {pooled, b.add("Max", {pool(shares, 0, "add"), b.scalar(1, dtype)})});
    } else if (mode == byMaximum) {
        const std::string real =
            b.add("Where", {b.add("Greater", {shares, none}), rows, b.scalar(-HUGE_VAL, dtype)});
        pooled = b.add("Where", {b.add("Greater", {pool(shares, 0, "add"), none}),
                                 pool(real, -HUGE_VAL, "max"), none});
    }
    return b.node().integer("include_last_offset", 0) != 0
               ? b.slice(pooled, 0, b.integers({0}), b.integers({-1}))
               : pooled;
}

/// Shortens the rows that "indices" names to a norm of at most "max_norm".
Results limitRowNorms(Builder& b)
{
    const DType dtype = b.resultInfo().dtype;
    const std::string indices = b.flatten(b.operand("indices", DType::Int64));
    const std::string rows = b.add("Gather", {b.tensor("self"), indices});
    const std::string norms = normAlong(b, rows, b.node().number("norm_type", 2), {1}, 1);
    const std::string most = asResult(b, "max_norm");
    const std::string factors = b.add("Div", {most, b.add("Add", {norms, b.scalar(1e-7, dtype)})});
    const std::string limited =
        b.add("Where", {b.add("Greater", {norms, most}), b.add("Mul", {rows, factors}), rows});
    return scattered(b, b.tensor("self"), 0, b.expandLike(b.unsqueeze(indices, {1}), rows),
                     limited);
}

} // namespace

Lowerings embeddingBags()
{
    return {{"aten.embedding_bag", embeddingBag},
            {"aten._embedding_bag", embeddingBag},
            {"aten.embedding_renorm", limitRowNorms}};
}

} // namespace bitpress::lowering
