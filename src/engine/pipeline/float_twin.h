#pragma once

#include "engine/pipeline/deployed_model.h"

namespace bitpress {

/// Loads the float `reference` on the runtime of `model`, so that timing the two measures the gain
/// from compression alone. Throws an input error with the reason if that is impossible. `example`
/// is a batch for the reference.
Deployment floatTwinOf(const DeployedModel& model, const DeployedModel& reference,
                       const std::vector<Tensor>& example, const fs::path& scratch,
                       DeviceSession* device, const Job& job);

} // namespace bitpress
