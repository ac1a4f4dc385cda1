#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// What a user should know before any work starts: which layers stay in float or fall back to
/// another scheme, and what will be no faster, or slower, on the chosen runtime.
std::vector<Notice> noticesOf(const Plan& plan);

} // namespace bitpress
