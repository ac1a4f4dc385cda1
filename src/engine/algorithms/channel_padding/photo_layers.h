#pragma once

// Integer kernels multiply four channels at a time, and so are slow on a photo's three. These
// rewrite the static convolutions that read a photo, without changing their function.

#include "engine/conversion/prepared.h"

namespace bitpress {

/// Adds a fourth colour, of zeros.
void padColours(Prepared& prepared);

/// Moves each 2×2 block of pixels into twelve channels, where the layer has a stride of 2 and the
/// photo a fixed size.
void moveSpaceToDepth(Prepared& prepared, const Plan& plan);

} // namespace bitpress
