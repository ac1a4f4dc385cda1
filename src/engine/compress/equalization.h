#pragma once

// An activation has one scale, so a wide channel leaves the others few codes. Both repairs here
// divide each channel and multiply the weights that read it.
//
// Cross-layer equalization (Nagel et al. 2019) does the dividing in the layers that write the
// channel. SmoothQuant (Xiao et al. 2023) does it in a layer norm, or with a product of its own.

#include "engine/compress/prepared.h"

namespace bitpress {

/// Balances the inputs of static layers, wherever that is expected to lower the error.
void balanceChannels(Prepared& prepared, const Plan& plan, const Job& job);

} // namespace bitpress
