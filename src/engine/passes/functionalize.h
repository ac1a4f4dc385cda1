#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

/// Gives in-place operators their functional form wherever the write cannot be observed.
void removeInPlaceOperators(Graph& graph);

enum class Writes { ToTemporaries, All };

/// Rewrites the remaining writes, such as `x[:, :3] = y`: each gives a new version of the whole
/// tensor, and later reads take their views from that. Memory that is also written through a view
/// with no inverse, such as `expand`, is left as it is.
void functionalize(Graph& graph, Writes which);

} // namespace bitpress
