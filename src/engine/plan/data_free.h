#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// The recipe for an export without samples: the plan's, with the layers raised that need
/// calibration, for the reason `why`, or seem to take unscaled inputs. `model` is normalized.
Recipe dataFreeRecipe(const Model& model, const Plan& plan, const Message& why);

} // namespace bitpress
