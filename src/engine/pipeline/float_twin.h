#pragma once

#include "engine/pipeline/deployed_model.h"

namespace bitpress {

/// The float model `reference` on the runtime of `model`, so that timing the two shows what
/// compression gains, and not what a change of runtime does. Throws an input error with the reason
/// if there can be none. `example` is a batch for the reference.
Deployment floatTwinOf(const DeployedModel& model, const DeployedModel& reference,
                       const std::vector<Tensor>& example, const fs::path& scratch, const Job& job);

} // namespace bitpress
