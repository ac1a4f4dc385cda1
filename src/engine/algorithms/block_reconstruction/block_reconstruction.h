#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

/// Learns each block's rounding, scales, ranges and biases together, so that from the compressed
/// model's inputs it gives the float block's outputs. After BRECQ (Li et al. 2021), with the
/// rounding of AutoRound (Cheng et al. 2023) and the dropping of QDrop (Wei et al. 2022).
const Algorithm* blockReconstruction();

} // namespace bitpress
