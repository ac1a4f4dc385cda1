#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

/// Rounds a column at a time, the costliest first, and lets those that are left make up for its
/// error (Frantar et al. 2023, "GPTQ").
const Algorithm* gptq();

} // namespace bitpress
