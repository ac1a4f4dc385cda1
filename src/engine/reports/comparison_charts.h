#pragma once

#include "engine/pipeline/comparison.h"
#include "engine/reports/grid.h"

namespace bitpress {

/// Both plot the task's main metric, or else the outputs' similarity to the reference.
Chart accuracyAgainstSize(const Comparison& comparison);
Chart accuracyAgainstLatency(const Comparison& comparison);

/// One chart per action dimension, with every model's chunk and the demonstration.
std::vector<Chart> actionCurves(const ComparedSample& sample, const Comparison& comparison);

/// For a regressor's first target, with a line at the sample `marked` if there is one.
std::optional<Chart> predictedAgainstTrue(const Comparison& comparison,
                                          const ComparedSample* marked);

} // namespace bitpress
