#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// Scales up the faint columns (see column_spread.h) of dynamic and int4 linear layers, whose
/// kernels have no column scales, and divides their inputs to match. Function and ids are kept.
Model withFaintColumnsLifted(Model model, const Plan& plan);

} // namespace bitpress
