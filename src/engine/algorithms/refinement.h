#pragma once

#include "engine/conversion/prepared.h"
#include "engine/conversion/refined_layer.h"

namespace bitpress {

/// Carries out the recipe's slow repairs, a layer at a time in the order that they run, and says
/// which layers they cannot help. Layers in `known` are taken as they are.
Refinement refine(const Prepared& prepared, const Plan& plan, const Samples& samples,
                  const Job& job, Refinement known = {});

} // namespace bitpress
