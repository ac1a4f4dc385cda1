#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

/// Rounds one column at a time, largest Hessian diagonal first, and updates the remaining columns
/// to compensate for the error (Frantar et al. 2023, "GPTQ").
const Algorithm* gptq();

} // namespace bitpress
