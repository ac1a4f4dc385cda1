#pragma once

#include "engine/data/samples.h"
#include "engine/plan/plan.h"

namespace bitpress {

/// Carries out all of the plan's pruning on a normalized model: removes the least important
/// channels, refits the layers that read them, and distils. `fingerprint` covers all that this
/// depends on.
Model prunedByImportance(const Model& original, const Plan& plan, const Samples& calibration,
                         const std::string& fingerprint, const Job& job);

} // namespace bitpress
