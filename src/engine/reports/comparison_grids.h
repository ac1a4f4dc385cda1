#pragma once

#include "engine/pipeline/comparison.h"
#include "engine/reports/grid.h"

namespace bitpress {

/// A row for each model: its size, speed, memory and metrics.
Grid overviewOf(const Comparison& comparison);
/// Both have a column for each model that was profiled.
Grid timeByKind(const Comparison& comparison);
Grid timeByLayer(const Comparison& comparison);
/// Why each model is not faster, or why that cannot be told.
std::vector<Message> speedFindings(const Comparison& comparison);
/// A row for each model.
Grid answersTo(const ComparedSample& sample, const Comparison& comparison);

} // namespace bitpress
