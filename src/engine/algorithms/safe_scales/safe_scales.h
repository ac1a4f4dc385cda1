#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

const Algorithm* safeScales();

} // namespace bitpress
