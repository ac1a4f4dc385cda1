#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// The float values that depend on any of `learned`, the weights and ranges that are trained.
std::set<std::string> valuesAffectedBy(const Graph& graph, const std::set<std::string>& learned);

/// Cuts the graph into blocks of a few layers, where the fewest `affected` values are live: in a
/// residual network, after the additions. Returns the position of each block's first node, and then
/// the number of nodes.
std::vector<size_t> findBlocks(const Graph& graph, const std::set<std::string>& affected);

} // namespace bitpress
