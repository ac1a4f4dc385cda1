#pragma once

#include "engine/data/samples.h"

namespace bitpress {

/// Whether `augmented` gives samples that differ from those that it is given.
bool canAugment(const InputSpec& inputSpec);

/// `count` unlabelled samples, which go through `sources` again and again, in a new order each
/// time. The first pass gives them as they are. Later ones crop, flip, tint and patch photos, mix
/// the tokens of texts that are not generated from, and draw new noise. The sources must be for
/// one model. The same seed gives the same samples.
Samples augmented(const std::vector<Samples>& sources, int64_t count, uint64_t seed);

} // namespace bitpress
