#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Makes a layer of every product with a constant matrix, and stores the weights that layers use.
Model withStoredWeights(const Model& model);

/// Undoes the `weightOperand` nodes, which no runtime has.
void removeWeightOperands(Graph& graph);

/// The source model's name for a weight that `withStoredWeights` may have stored under a new name.
std::string sourceNameOf(const std::string& weightName);

} // namespace bitpress
