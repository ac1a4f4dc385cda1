#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Cuts the graph into blocks of a few layers, where the fewest learned values are live: in a
/// residual network, after the additions. `learned` names the weights and ranges that are trained.
/// Returns the position of each block's first node, and then the number of nodes.
std::vector<size_t> findBlocks(const Model& model, const std::set<std::string>& learned);

/// The float values that depend on any of `learned`.
std::set<std::string> valuesAffectedBy(const Graph& graph, const std::set<std::string>& learned);

} // namespace bitpress
