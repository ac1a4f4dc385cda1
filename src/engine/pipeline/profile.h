#pragma once

#include "engine/pipeline/comparison.h"
#include "engine/pipeline/deployed_model.h"

namespace bitpress {

/// Fills in `result`'s size breakdown, recipe, time profile and peak memory on `inputs`, or the
/// reasons why the last two cannot be measured.
void profileModel(const DeployedModel& model, const std::vector<Tensor>& inputs,
                  ComparedModel& result, const Job& job);

} // namespace bitpress
