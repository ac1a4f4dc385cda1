#pragma once

// Where an operator that only moves values takes an axis of its input.

#include "engine/graph/graph.h"

namespace bitpress {

/// Index i of the input's axis becomes the indices from i × repeats on of the result's axis. If a
/// reshape splits the axis, as into heads, it becomes index (i / merged) % length instead.
struct MovedAxis {
    int64_t axis = 0;
    int64_t repeats = 1;
    int64_t merged = 1;
};

/// For a node that reads one tensor. Nothing if it mixes the values along that axis, selects among
/// them, or is not known.
std::optional<MovedAxis> followAxis(const Node& node, const Graph& graph, int64_t axis);

/// Whether each value of the result depends only on the operands' values at the same place.
bool isElementwise(const Node& node);

} // namespace bitpress
