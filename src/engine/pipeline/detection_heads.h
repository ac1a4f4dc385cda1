#pragma once

#include "engine/pipeline/source_model.h"

namespace bitpress {

/// For a recipe that tunes itself, gives a detector's last convolutions int8 weights only. An int8
/// convolution rounds all its channels to one scale, which cannot suit both boxes and scores.
Plan withFloatHeads(const SourceModel& sourceModel, const Plan& plan, const TaskSpec& task);

} // namespace bitpress
