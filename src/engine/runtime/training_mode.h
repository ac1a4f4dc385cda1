#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

/// Whether it drops values, draws its slopes, or updates running statistics.
bool isInTrainingMode(const Node& node);

/// The first such node, or one that draws a mask with a fixed chance, as stochastic depth and
/// decomposed dropout do; null if there is none.
const Node* findTrainingNode(const Graph& graph);

} // namespace bitpress
