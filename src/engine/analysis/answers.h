#pragma once

#include "engine/metrics/answer.h"
#include "engine/metrics/task.h"

namespace bitpress {

/// Compares `outputs` with `reference`, and returns one `Answer` for each sample of the batch.
std::vector<Answer> answersOf(const TaskSpec& task, const std::vector<Tensor>& expected,
                              const std::vector<Tensor>& actual, const GroundTruth& groundTruth);

/// A sample's ground-truth actions; empty if the batch has no demonstrations.
std::vector<ActionChunk> demonstrationOf(const TaskSpec& task, const GroundTruth& groundTruth,
                                         int64_t sample);

} // namespace bitpress
