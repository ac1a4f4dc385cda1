#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Puts an assertion for each condition before the graph, so that a file refuses the sizes that its
/// source refuses. PyTorch's own checks of guards need pickled inputs, which no bundle holds.
Model withChecksOf(const std::vector<SizeFormula>& conditions, Model model);

} // namespace bitpress
