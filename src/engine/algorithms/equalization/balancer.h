#pragma once

#include "engine/conversion/prepared.h"

namespace bitpress {

/// Balances the inputs of static layers, wherever that is expected to lower the error.
void balanceChannels(Prepared& prepared, const Plan& plan, const Job& job);

} // namespace bitpress
