#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// Lifts the faint columns of dynamic and int4 linear layers, whose kernels take no scales for
/// columns, and lowers their inputs to match. Computes the same in float. Layers keep their ids.
Model withFaintColumnsLifted(Model model, const Plan& plan);

} // namespace bitpress
