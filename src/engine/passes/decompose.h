#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Replaces Bitpress's own nodes by plain ATen operators, which any PyTorch loads and ONNX can
/// express. With `keepInt4Products`, those that feed a linear layer with int4 weights stay, for a
/// runtime that has a kernel for all of them together.
Model decomposed(const Model& model, bool keepInt4Products);

} // namespace bitpress
