#pragma once

#include "engine/conversion/prepared.h"
#include "engine/conversion/refined_layer.h"

namespace bitpress {

/// Runs the recipe's slow repairs: first those that round a layer at a time, which reuse the layers
/// in `known`, and then those that learn. `original` is the normalized float model, and
/// `fingerprint` covers all that the result depends on.
Refinement refine(const Model& original, const Prepared& prepared, const Plan& plan,
                  const Samples& samples, const std::string& fingerprint, const Job& job,
                  RefinedLayers known = {});

} // namespace bitpress
