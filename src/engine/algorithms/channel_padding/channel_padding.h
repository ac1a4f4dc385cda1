#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

/// Adds idle channels where static convolutions would otherwise miss the runtime's fast kernels.
const Algorithm* channelPadding();
/// Speeds up a static first layer with a stride of 2.
const Algorithm* spaceToDepth();

} // namespace bitpress
