#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Replaces Bitpress's own nodes by plain ATen operators, which any PyTorch loads and ONNX can
/// express. With `keepPackedProducts`, the nodes that feed a packed linear layer stay, for a
/// runtime that fuses them with the layer into one kernel.
Model decomposed(Model model, bool keepPackedProducts);

} // namespace bitpress
