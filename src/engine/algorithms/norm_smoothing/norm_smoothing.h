#pragma once

// A dynamic layer's input channels share a scale, so the few that a layer norm amplifies coarsen
// all the others. The square root of that gain moves into the layer's weights, as in SmoothQuant
// (Xiao et al. 2023), with the norm's weights standing in for calibration statistics.

#include "engine/recipe/algorithm.h"

namespace bitpress {

const Algorithm* normSmoothing();

} // namespace bitpress
