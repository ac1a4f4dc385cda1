#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

/// A classifier reads only one token of its last block's output. This pass moves that selection
/// before the layers that treat each token alone, and so saves most of that block's work. The graph
/// must have no dead nodes. Nodes and values keep their names, but lose the token axis.
void selectTokensEarly(Graph& graph);

} // namespace bitpress
