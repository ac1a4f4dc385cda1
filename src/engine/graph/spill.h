#pragma once

#include "engine/core/files.h"
#include "engine/graph/model.h"

namespace bitpress {

/// Moves the weights that are on the heap into `file`, and maps them from there, so that they need
/// not stay in memory. Does nothing unless they are large. The file must outlive the weights.
void spillWeights(Weights& weights, const fs::path& file);

} // namespace bitpress
