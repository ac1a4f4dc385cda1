#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Runs large float linear layers on oneDNN, whichever BLAS LibTorch has: MKL is half as fast on
/// AMD processors. Only the interpreter can run the result.
Model withFastProducts(Model model);

} // namespace bitpress
