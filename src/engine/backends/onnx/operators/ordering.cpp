// Sorting, and the largest or smallest values along an axis.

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

} // namespace

Lowerings ordering()
{
    return {
        {"aten.topk", largestOrSmallest},
        {"aten.sort", sorted},
        {"aten.argsort", sortingOrder},
    };
}

} // namespace bitpress::lowering
