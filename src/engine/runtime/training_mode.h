#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

/// Whether the node applies dropout, draws random RReLU slopes, or updates running statistics.
bool isInTrainingMode(const Node& node);

/// The first node that is in training mode, or that draws a mask with a fixed probability, as
/// stochastic depth and decomposed dropout do; null if there is none.
const Node* findTrainingNode(const Graph& graph);

} // namespace bitpress
