// Operators that write values at chosen places. All become ScatterElements, which adds up repeated
// places in order; ONNX Runtime's ScatterND spreads them over threads.

#include "engine/backends/onnx/builder.h"

#include <algorithm>

namespace bitpress::lowering {
namespace {

/// `reduction` is "add", "mul", or empty to overwrite.
std::string scattered(Builder& b, const std::string& into, int64_t axis, const std::string& places,
                      const std::string& values, const std::string& reduction = {})
{
    OnnxGraph::Attributes attributes{{"axis", axis}};
    if (!reduction.empty()) {
        b.requireOpset(16);
        if (sizeOf(b.resultInfo().dtype) < 4) {
            throw NoLowering("a reduction of values under 32 bits");
        }
        attributes["reduction"] = reduction;
    }
    return b.add("ScatterElements", {into, places, values}, attributes);
}

int64_t scatterAxis(Builder& b)
{
    if (b.info("self").rank() == 0) {
        throw NoLowering("an input without axes");
    }
    return b.axis("dim", 0);
}

/// scatter, scatter_add and scatter_reduce.
Results scatter(Builder& b)
{
    const Node& node = b.node();
    const DType dtype = b.resultInfo().dtype;
    const int64_t axis = scatterAxis(b);
    const std::string places = b.operand("index", DType::Int64);
    // PyTorch reads only as much of the source as there are places.
    const std::string values =
        node.find("src") == nullptr
            ? b.expandLike(asResult(b, "value"), places)
            : b.add("Slice", {asResult(b, "src"), b.integers(Shape(b.info("src").rank())),
                              b.add("Shape", {places})});
    const std::string kind = node.text("reduce", node.op() == "aten.scatter_add" ? "sum" : "");
    if (kind.empty()) {
        return scattered(b, b.tensor("self"), axis, places, values);
    }
    if (kind == "amax" || kind == "amin" || (kind == "mean" && !isFloating(dtype))) {
        throw NoLowering("the reduction '" + kind + "'");
    }
    const bool multiplies = kind == "prod" || kind == "multiply";
    const auto reduced = [&](std::string into, const std::string& terms) {
        if (node.integer("include_self", 1) == 0) {
            const std::string neutral = b.scalar(multiplies ? 1 : 0, dtype);
            into = scattered(b, into, axis, places, b.expandLike(neutral, places));
        }
        return scattered(b, into, axis, places, terms, multiplies ? "mul" : "add");
    };
    const std::string total = reduced(b.tensor("self"), values);
    if (kind != "mean") {
        return total;
    }
    const std::string one = b.scalar(1, dtype);
    return b.add("Div", {total, reduced(b.expandLike(one, total), b.expandLike(one, places))});
}

/// Writes whole slices of `values` at the positions that the vector `indices` names along "dim".
std::string scatteredSlices(Builder& b, const std::string& indices, const std::string& values,
                            const std::string& reduction = {})
{
    const int64_t axis = scatterAxis(b);
    Shape along(b.info("self").rank(), 1);
    along[axis] = -1;
    const std::string places = b.expandLike(b.add("Reshape", {indices, b.integers(along)}), values);
    return scattered(b, b.tensor("self"), axis, places, values, reduction);
}

Results indexAdd(Builder& b)
{
    std::string values = asResult(b, "source");
    if (b.node().find("alpha") != nullptr) {
        values = b.add("Mul", {values, asResult(b, "alpha")});
    }
    return scatteredSlices(b, b.operand("index", DType::Int64), values, "add");
}

Results indexCopy(Builder& b)
{
    return scatteredSlices(b, b.operand("index", DType::Int64), asResult(b, "source"));
}

Results indexFill(Builder& b)
{
    const std::string indices = b.flatten(b.operand("index", DType::Int64));
    const std::string old =
        b.add("Gather", {b.tensor("self"), indices}, {{"axis", scatterAxis(b)}});
    return scatteredSlices(b, indices, b.expandLike(asResult(b, "value"), old));
}

Results sliceScatter(Builder& b)
{
    const std::string all = b.range(b.lengthOf(b.tensor("self"), scatterAxis(b)));
    return scatteredSlices(b, sliceByArguments(b, all, 0), asResult(b, "src"));
}

Results selectScatter(Builder& b)
{
    return scatteredSlices(b, b.sizes("index"), b.unsqueeze(asResult(b, "src"), {scatterAxis(b)}));
}

/// Writes a vector of values at positions in the flattened input.
std::string scatteredFlat(Builder& b, const std::string& places, const std::string& values,
                          const std::string& reduction = {})
{
    const std::string self = b.tensor("self");
    return b.add("Reshape", {scattered(b, b.flatten(self), 0, places, values, reduction),
                             b.add("Shape", {self})});
}

/// x[indices] = values. Reading the same indices from a tensor of positions says where to write.
Results indexPut(Builder& b)
{
    const std::string self = b.tensor("self");
    const std::string positions =
        b.add("Reshape", {b.range(b.add("Size", {self})), b.add("Shape", {self})});
    const std::string places = indexedByArguments(b, positions);
    return scatteredFlat(b, b.flatten(places),
                         b.flatten(b.expandLike(asResult(b, "values"), places)),
                         b.node().integer("accumulate", 0) != 0 ? "add" : "");
}

Results maskedScatter(Builder& b)
{
    if (b.info("self").rank() != b.resultInfo().rank() ||
        !std::ranges::equal(b.info("self").sizes, b.resultInfo().sizes, &Symbolic::sameAs)) {
        throw NoLowering("a mask that is larger than the input");
    }
    const std::string mask = b.expandLike(b.tensor("mask"), b.tensor("self"));
    const std::string places = b.flatten(b.add("NonZero", {b.flatten(mask)}));
    return scatteredFlat(
        b, places,
        b.slice(b.flatten(b.tensor("source")), 0, b.integers({0}), b.add("Shape", {places})));
}

/// Sums or averages the rows of each bag. `offsets` says where in `indices` each bag starts.
Results embeddingBag(Builder& b)
{
    constexpr int64_t byMean = 1;
    constexpr int64_t byMaximum = 2;
    const int64_t mode = b.node().integer("mode", 0);
    if (mode == byMaximum) {
        throw NoLowering("the mode 'max'");
    }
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
    if (b.node().find("padding_idx") != nullptr) { // a negative one counts from the end
        const std::string padding = b.add(
            "Mod", {b.operand("padding_idx", DType::Int64), b.lengthOf(b.tensor("weight"), 0)});
        shares = b.add("Where", {b.add("Equal", {indices, padding}), b.scalar(0, dtype), shares});
    }
    shares = b.unsqueeze(shares, {1});
    const auto summed = [&](const std::string& rows) {
        const std::string shape = b.concat({b.add("Shape", {offsets}), b.shapeOf(rows, 1, 2)});
        return scattered(b, b.add("Expand", {b.scalar(0, dtype), shape}), 0,
                         b.expandLike(b.unsqueeze(bags, {1}), rows), rows, "add");
    };
    std::string pooled =
        summed(b.add("Mul", {b.add("Gather", {b.tensor("weight"), indices}), shares}));
    if (mode == byMean) { // an empty bag stays zero
        pooled = b.add("Div", {pooled, b.add("Max", {summed(shares), b.scalar(1, dtype)})});
    }
    return b.node().integer("include_last_offset", 0) != 0
               ? b.slice(pooled, 0, b.integers({0}), b.integers({-1}))
               : pooled;
}

} // namespace

Lowerings scattering()
{
    return {
        {"aten.scatter", scatter},
        {"aten.scatter_add", scatter},
        {"aten.scatter_reduce", scatter},
        {"aten.index_add", indexAdd},
        {"aten.index_copy", indexCopy},
        {"aten.index_fill", indexFill},
        {"aten.index_put", indexPut},
        {"aten.slice_scatter", sliceScatter},
        {"aten.select_scatter", selectScatter},
        {"aten.masked_scatter", maskedScatter},
        {"aten.embedding_bag", embeddingBag},
    };
}

} // namespace bitpress::lowering
