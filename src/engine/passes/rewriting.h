#pragma once

#include "engine/graph/emitter.h"
#include "engine/graph/model.h"
#include "engine/graph/trail.h"

namespace bitpress {

/// Gets a node's result in the graph as it was. If it emits nodes, the last replaces that node.
using Rewrite = std::function<void(const Trail& result, Emitter& emitter, Model& model)>;

/// Offers each node with one tensor as its result to `rewrite`, and drops what is then unused.
Model rewritten(Model model, const Rewrite& rewrite);

/// The order of the axes in which a permute or a transpose gives its input; empty for other nodes.
std::vector<int64_t> permutationOf(const Trail& result);
/// Emits a transpose if only two axes move, and nothing if none does.
std::string emitPermutation(Emitter& emitter, const std::string& value,
                            const std::vector<int64_t>& order);

} // namespace bitpress
