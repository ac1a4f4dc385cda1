#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

/// Chooses each int4 group's range by the error that it causes in the layer's output.
const Algorithm* clipSearch();
/// Gives each int4 group a zero point, and stores its scale in a byte.
const Algorithm* asymmetricGroups();

} // namespace bitpress
