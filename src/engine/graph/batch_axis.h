#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

/// Whether the graph shows that its inputs' first axis does not count samples: it is indexed by
/// another input, as a graph's nodes are, or it reaches a layer as channels or as time.
bool lacksBatchAxis(const Graph& graph);

} // namespace bitpress
