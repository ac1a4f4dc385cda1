#pragma once

#include "engine/graph/graph.h"

namespace bitpress::lowering {

/// PyTorch lets convolutions and pools take one sample without a batch axis, and lets operators
/// along an axis take a tensor that has none. For such a node, this gives a graph that adds a first
/// axis and removes it afterwards. Its inputs are the values that the node reads.
std::optional<Graph> withMissingAxis(const Node& node, const Graph& graph);

} // namespace bitpress::lowering
