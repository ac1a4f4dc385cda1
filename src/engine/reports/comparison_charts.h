#pragma once

#include "engine/pipeline/comparison.h"
#include "engine/reports/grid.h"

namespace bitpress {

/// These two plot the task's main metric; without one, the nearness to the reference.
Chart accuracyAgainstSize(const Comparison& comparison);
Chart accuracyAgainstLatency(const Comparison& comparison);

/// One for each dimension of each action, with every model's chunk and the demonstration.
std::vector<Chart> actionCurves(const ComparedSample& sample, const Comparison& comparison);

} // namespace bitpress
