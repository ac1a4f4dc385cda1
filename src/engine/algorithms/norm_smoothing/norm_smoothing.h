#pragma once

// A dynamic layer has one scale for its whole input, so the few channels that a layer norm
// amplifies coarsen all the others. Half of that gain, in the logarithm, moves into the layer's
// weights, as in Xiao et al. 2023, "SmoothQuant"; the norm's own weights stand in for samples.

#include "engine/recipe/algorithm.h"

namespace bitpress {

const Algorithm* normSmoothing();

} // namespace bitpress
