#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

/// A classifier reads one token of its last block, which computes them all. This picks the token
/// before the layers that treat each token alone, and so spares most of that block's work.
/// The graph must have no dead nodes. Nodes and values keep their names, but lose the token axis.
void selectTokensEarly(Graph& graph);

} // namespace bitpress
