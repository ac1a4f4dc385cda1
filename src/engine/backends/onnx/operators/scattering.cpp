// Operators that write values at chosen places. All become ScatterElements, which adds up repeated
// places in order; ONNX Runtime's ScatterND spreads them over threads.

#include "engine/backends/onnx/builder.h"

#include <algorithm>

namespace bitpress::lowering {
namespace {

/// scatter, scatter_add and scatter_reduce.
Results scatter(Builder& b)
{
    const Node& node = b.node();
    const DType dtype = b.resultInfo().dtype;
    const int64_t axis = b.axis("dim", 0);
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
    if (kind == "amax" || kind == "amin") {
        // Without the old value, any one of the new ones serves as the start.
        const std::string start = node.integer("include_self", 1) == 0
                                      ? scattered(b, b.tensor("self"), axis, places, values)
                                      : b.tensor("self");
        return scattered(b, start, axis, places, values, kind.substr(1));
    }
    if (kind == "mean" && !isFloating(dtype)) {
        throw NoLowering("a mean of integers");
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
    const int64_t axis = b.axis("dim", 0);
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
        b.add("Gather", {b.tensor("self"), indices}, {{"axis", b.axis("dim", 0)}});
    return scatteredSlices(b, indices, b.expandLike(asResult(b, "value"), old));
}

Results sliceScatter(Builder& b)
{
    const std::string all = b.range(b.lengthOf(b.tensor("self"), b.axis("dim", 0)));
    return scatteredSlices(b, sliceByArguments(b, all, 0), asResult(b, "src"));
}

Results selectScatter(Builder& b)
{
    return scatteredSlices(b, b.sizes("index"),
                           b.unsqueeze(asResult(b, "src"), {b.axis("dim", 0)}));
}

/// Writes a vector of values at positions in the flattened input.
std::string scatteredFlat(Builder& b, const std::string& self, const std::string& places,
                          const std::string& values, const std::string& reduction = {})
{
    return b.add("Reshape", {scattered(b, b.flatten(self), 0, places, values, reduction),
                             b.add("Shape", {self})});
}

/// Each element's position in the flattened value.
std::string positionsIn(Builder& b, const std::string& value)
{
    return b.add("Reshape", {b.range(b.add("Size", {value})), b.add("Shape", {value})});
}

/// x[indices] = values. Reading the same indices from a tensor of positions says where to write.
Results indexPut(Builder& b)
{
    const std::string self = b.tensor("self");
    const std::string places = indexedByArguments(b, positionsIn(b, self));
    return scatteredFlat(b, self, b.flatten(places),
                         b.flatten(b.expandLike(asResult(b, "values"), places)),
                         b.node().integer("accumulate", 0) != 0 ? "add" : "");
}

Results diagonalScatter(Builder& b)
{
    const std::string self = b.tensor("self");
    return scatteredFlat(b, self, b.flatten(diagonalByArguments(b, positionsIn(b, self))),
                         b.flatten(asResult(b, "src")));
}

Results maskedScatter(Builder& b)
{
    const std::string self = b.expandLike(b.tensor("self"), b.tensor("mask"));
    const std::string mask = b.expandLike(b.tensor("mask"), self);
    const std::string places = b.flatten(b.add("NonZero", {b.flatten(mask)}));
    return scatteredFlat(
        b, self, places,
        b.slice(b.flatten(b.tensor("source")), 0, b.integers({0}), b.add("Shape", {places})));
}

} // namespace

std::string scattered(Builder& b, const std::string& into, int64_t axis, const std::string& places,
                      const std::string& values, const std::string& reduction)
{
    OnnxGraph::Attributes attributes{{"axis", axis}};
    if (!reduction.empty()) {
        b.requireOpset(reduction == "max" || reduction == "min" ? 18 : 16);
        if (sizeOf(b.resultInfo().dtype) < 4) {
            throw NoLowering("a reduction of values under 32 bits");
        }
        attributes["reduction"] = reduction;
    }
    return b.add("ScatterElements", {into, places, values}, attributes);
}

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
        {"aten.diagonal_scatter", diagonalScatter},
        {"aten.masked_scatter", maskedScatter},
    };
}

} // namespace bitpress::lowering
