#pragma once

#include "engine/data/samples.h"

#include <optional>

namespace bitpress {

/// Made-up samples that hold nothing of the user's. Floats follow the mean and spread of
/// `typical`, and sizes left open by the model follow its shapes, if it is given.
Samples syntheticSamples(const Consumer& consumer, const std::optional<Batch>& typical,
                         int64_t count);

} // namespace bitpress
