#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

/// Adds idle channels where static convolutions would otherwise miss the runtime's fast kernels.
const Algorithm* channelPadding();

} // namespace bitpress
