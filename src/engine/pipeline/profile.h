#pragma once

#include "engine/pipeline/comparison.h"
#include "engine/pipeline/deployed_model.h"

namespace bitpress {

/// Fills in what the model's file holds, and where its time and memory go on these inputs, or why
/// that cannot be told.
void profileModel(const DeployedModel& model, const std::vector<Tensor>& inputs,
                  ComparedModel& result, const Job& job);

} // namespace bitpress
