#pragma once

#include "engine/data/samples.h"
#include "engine/runtime/memory_estimate.h"

namespace bitpress {

/// The same samples, in batches that fit the free memory. Warns if those are smaller than
/// `batchSize`, and if the work may not fit at all.
Samples fittedToMemory(const Samples& samples, const MemoryEstimate& estimate, int64_t batchSize,
                       const Job& job);

} // namespace bitpress
