#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// Lists the model's layers in the plan, each with the nearest scheme to its target's that its
/// kind, its shape and the other users of its weight allow.
void chooseTreatments(const Model& model, Plan& plan);

} // namespace bitpress
