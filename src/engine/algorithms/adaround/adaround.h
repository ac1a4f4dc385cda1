#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

/// Learns whether each weight goes up or down, by gradient descent on soft choices that are slowly
/// hardened (Nagel et al. 2020, "Up or Down? Adaptive Rounding for Post-Training Quantization").
const Algorithm* adaRound();

} // namespace bitpress
