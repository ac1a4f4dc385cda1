// Sorting and searching, and the largest or smallest values along an axis.

#include "engine/backends/onnx/builder.h"

#include <cmath>

namespace bitpress::lowering {
namespace {

Results largestOrSmallest(Builder& b)
{
    return b.addWithOutputs(
        2, "TopK", {b.tensor("self"), b.sizes("k")},
        {{"axis", b.axis("dim", -1)}, {"largest", b.node().integer("largest", 1)}});
}

/// TopK keeps equal values in their order, so the sort is stable.
std::string sortingOrder(Builder& b)
{
    const TensorInfo& input = b.info("self");
    if (input.rank() == 0) {
        return b.integer(0);
    }
    const bool isReal = isFloating(input.dtype);
    const DType dtype = !isReal                   ? DType::Int64
                        : sizeOf(input.dtype) < 4 ? DType::Float32
                                                  : input.dtype;
    std::string keys = b.operand("self", dtype);
    if (isReal) { // PyTorch sorts NaN above every number, and TopK anywhere
        keys = b.add("Where", {b.add("IsNaN", {keys}), b.scalar(HUGE_VAL, dtype), keys});
    }
    const int64_t axis = b.axis("dim", -1);
    return b.addWithOutputs(2, "TopK", {keys, b.shapeOf(keys, axis, axis + 1)},
                            {{"axis", axis}, {"largest", b.node().integer("descending", 0)}})[1];
}

Results sorted(Builder& b)
{
    const std::string order = sortingOrder(b);
    const std::string self = b.tensor("self");
    return std::vector{b.info("self").rank() == 0
                           ? self
                           : b.add("GatherElements", {self, order}, {{"axis", b.axis("dim", -1)}}),
                       order};
}

/// The lower of the two middle values, as in PyTorch.
Results median(Builder& b)
{
    if (b.info("self").rank() == 0) {
        throw NoLowering("an input without axes");
    }
    const int64_t axis = b.axis("dim", 0);
    const std::string self = b.tensor("self");
    const std::string last = b.add("Sub", {b.shapeOf(self, axis, axis + 1), b.integer(1)});
    const std::string places =
        b.add("Gather", {sortingOrder(b), b.add("Div", {last, b.integer(2)})}, {{"axis", axis}});
    std::vector results{b.add("GatherElements", {self, places}, {{"axis", axis}}), places};
    for (std::string& result : results) {
        result = b.node().integer("keepdim", 0) != 0
                     ? result
                     : b.add("Squeeze", {result, b.integers({axis})});
    }
    return results;
}

/// A value's place among sorted bounds is the number of them that come before it.
auto placeAmong(const char* bounds)
{
    return [bounds](Builder& b) {
        if (b.node().find("sorter") != nullptr) {
            throw NoLowering("a sorter");
        }
        const bool isRight =
            b.node().integer("right", 0) != 0 || b.node().text("side", "") == "right";
        const std::string sorted = b.operand(bounds, DType::Float64);
        const std::string isAfter =
            b.add(isRight ? "Greater" : "GreaterOrEqual",
                  {b.info(bounds).rank() > 1 ? b.unsqueeze(sorted, {-2}) : sorted,
                   b.unsqueeze(b.operand("self", DType::Float64), {-1})});
        return b.add("ReduceSum",
                     {b.cast(b.add("Not", {isAfter}), DType::Bool, b.resultInfo().dtype)},
                     {{"axes", Shape{-1}}, {"keepdims", int64_t{0}}});
    };
}

} // namespace

Lowerings ordering()
{
    return {
        {"aten.topk", largestOrSmallest},
        {"aten.sort", sorted},
        {"aten.argsort", sortingOrder},
        {"aten.median.dim", median},
        {"aten.searchsorted", placeAmong("sorted_sequence")},
        {"aten.bucketize", placeAmong("boundaries")},
    };
}

} // namespace bitpress::lowering
