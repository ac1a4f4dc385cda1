#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// The plan's recipe with those layers raised that only samples could show to be safe. `model` is
/// normalized.
Recipe dataFreeRecipe(const Model& model, const Plan& plan);

} // namespace bitpress
