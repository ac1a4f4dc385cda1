#pragma once

#include "engine/conversion/prepared.h"

namespace bitpress {

/// Equalizes or smooths the input channels of static layers, wherever that should lower the error.
void balanceChannels(Prepared& prepared, const Plan& plan, const Job& job);

} // namespace bitpress
