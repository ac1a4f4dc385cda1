#pragma once

#include "engine/core/error.h"
#include "engine/pipeline/sample_sets.h"

namespace bitpress {

/// Tries the user's metric, if there is one, on the float model and the first of `samples`, so that
/// a fault in it shows before any long work.
void tryUserMetric(const SourceModel& sourceModel, const Samples& samples, int64_t batchSize,
                   const Job& job);

/// For work that must measure accuracy; see `TaskSpec::hasUnjudgedSignal`.
Error needsMetricForSignal();

} // namespace bitpress
