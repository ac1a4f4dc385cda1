#pragma once

#include "engine/graph/signature.h"

namespace bitpress {

/// A batch's tensors for the signature's noise ports, sized to go with its `inputs`. Each sample
/// has a seed, and so gets the same noise in any batch and on any runtime.
std::vector<Tensor> drawNoise(const Signature& signature, const std::vector<Tensor>& inputs,
                              const std::vector<int64_t>& seeds);

} // namespace bitpress
