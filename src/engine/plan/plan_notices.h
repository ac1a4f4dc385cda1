#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// All that a user should know before any work starts: which layers stay in float or get a plainer
/// scheme, and what will be no faster, or slower, on the chosen runtime.
std::vector<Notice> noticesOf(const Plan& plan);

} // namespace bitpress
