#pragma once

#include "engine/graph/signature.h"

namespace bitpress {

/// Draws a batch's tensors for the signature's noise ports, sized to match `inputs`. Each sample
/// has its own seed, so it gets the same noise in any batch and on any runtime.
std::vector<Tensor> drawNoise(const Signature& signature, const std::vector<Tensor>& inputs,
                              const std::vector<int64_t>& seeds);

} // namespace bitpress
