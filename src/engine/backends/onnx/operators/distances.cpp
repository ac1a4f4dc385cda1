// Distances between the rows of matrices.

#include "engine/backends/onnx/builder.h"

namespace bitpress::lowering {
namespace {

Results crossDistances(Builder& b)
{
    const std::string differences =
        b.add("Sub", {b.unsqueeze(b.tensor("x1"), {-2}), b.unsqueeze(b.tensor("x2"), {-3})});
    return normAlong(b, differences, b.node().number("p", 2), {-1}, 0);
}

/// Each pair of rows once, in the order of the upper triangle.
Results pairwiseDistances(Builder& b)
{
    const std::string rows = b.tensor("self");
    const std::string steps = b.range(b.lengthOf(rows, 0));
    const std::string pairs = b.add("NonZero", {b.add("Less", {b.unsqueeze(steps, {1}), steps})});
    const auto side = [&](int64_t which) {
        return b.add("Gather", {rows, b.add("Gather", {pairs, b.integer(which)})});
    };
    return normAlong(b, b.add("Sub", {side(0), side(1)}), b.node().number("p", 2), {1}, 0);
}

} // namespace

Lowerings distances()
{
    return {
        {"aten.cdist", crossDistances},
        {"aten._cdist_forward", crossDistances},
        {"aten.pdist", pairwiseDistances},
        {"aten._pdist_forward", pairwiseDistances},
    };
}

} // namespace bitpress::lowering
