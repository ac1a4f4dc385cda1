#pragma once

#include "engine/recipe/algorithm.h"

namespace bitpress {

/// Learns the continuous values of the whole model, so that it gives the float model's outputs.
const Algorithm* distillation();

} // namespace bitpress
