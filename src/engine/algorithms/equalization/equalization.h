#pragma once

// An activation has one scale, so a wide channel leaves the others few codes. The algorithms here
// divide each channel and multiply the weights that read it.
//
// Cross-layer equalization (Nagel et al. 2019) does the dividing in the layers that write the
// channel. SmoothQuant (Xiao et al. 2023) does it in a layer norm, or with a product of its own.

#include "engine/recipe/algorithm.h"

namespace bitpress {

const Algorithm* equalization();
const Algorithm* smoothQuant();
/// Equalization that also passes through gates; see gates.h.
const Algorithm* gateScales();

} // namespace bitpress
