#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// The same computation in the one form that the later stages know:
/// - `no_grad` blocks are opened, and idle dropout and checks of tensor metadata are gone;
/// - in-place operators return new tensors wherever nothing could tell the difference;
/// - every product with a constant matrix is `aten.linear`;
/// - a frozen batch norm after a convolution is a batch norm;
/// - a last block computes only the token that is read from it;
/// - a layer's weight is a stored weight, even if it was a view or was computed from others.
Model normalized(const Model& model);

/// A model that draws noise gets only the first two of those changes, after which all its forms
/// have the same noise to lift. Any other model is returned as it is.
Model withRandomOperatorsExposed(Model model);

/// Removes nodes whose results nobody uses, unless they check or change something.
void removeDeadNodes(Graph& graph);

/// What the source calls a weight that normalizing has stored anew, as its layer uses it.
std::string sourceNameOf(const std::string& weightName);

} // namespace bitpress
