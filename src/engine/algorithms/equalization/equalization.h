#pragma once

// An activation has one scale, so a wide channel leaves the others few codes. The algorithms here
// divide each channel by a factor, and multiply the weights that read it by the same factor.
//
// Cross-layer equalization (Nagel et al. 2019) folds the division into the layers that write the
// channel. SmoothQuant (Xiao et al. 2023) folds it into a layer norm, or adds a multiplication.

#include "engine/recipe/algorithm.h"

namespace bitpress {

const Algorithm* equalization();
const Algorithm* smoothQuant();
/// Equalization that also passes through gates; see gates.h.
const Algorithm* gateScales();

} // namespace bitpress
