#pragma once

#include "engine/core/job.h"
#include "engine/graph/model.h"

#include <map>
#include <string>

namespace bitpress {

/// For a convolution or linear layer's node id, the id of the batch norm that it absorbs.
using Folds = std::map<std::string, std::string>;

/// Finds folds by data flow, so the two modules may sit anywhere in the tree. A norm folds if it
/// alone reads the layer's output, and the same norm follows every other call of that weight.
Folds findFolds(const Model& model);

/// The layer keeps its node id and takes over the norm's output name, so that plans and
/// statistics hold for the model before and after.
Model withFolds(const Model& model, const Folds& folds, const Job& job = {});

} // namespace bitpress
