#pragma once

#include "engine/graph/model.h"
#include "engine/runtime/operators.h"

namespace bitpress {

/// Rewrites the model into the canonical form that later stages expect, with the same function:
/// - `no_grad` blocks are inlined, and inactive dropout and checks of tensor metadata are removed;
/// - in-place operators become functional, unless they write to a buffer or an input;
/// - every product with a constant matrix is `aten.linear`;
/// - a frozen batch norm after a convolution is a batch norm;
/// - the last block computes only the token that is read from it;
/// - a layer's weight is a stored weight, even if it was a view or was computed from others;
/// - the matrices of recurrent layers, other products and subgraphs each pass a `weightOperand`.
Model normalized(const Model& model);

/// Applies the first two rewrites of `normalized` to a model that draws random numbers, so that its
/// source and compressed forms have the same random operators. Other models are returned unchanged.
Model withRandomOperatorsExposed(Model model);

} // namespace bitpress
