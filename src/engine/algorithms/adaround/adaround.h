#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

/// Learns whether to round each weight up or down, by gradient descent on soft choices that slowly
/// harden (Nagel et al. 2020, "Up or Down? Adaptive Rounding for Post-Training Quantization").
const Algorithm* adaRound();

} // namespace bitpress
