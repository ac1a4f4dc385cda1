#pragma once

#include "engine/conversion/prepared.h"
#include "engine/conversion/refined_layer.h"

namespace bitpress {

/// Runs the recipe's slow repairs layer by layer, in graph order, and notes the layers that they
/// cannot handle. Layers already in `known` are reused, not repaired again.
Refinement refine(const Prepared& prepared, const Plan& plan, const Samples& samples,
                  const Job& job, Refinement known = {});

} // namespace bitpress
