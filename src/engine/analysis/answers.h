#pragma once

#include "engine/metrics/answer.h"
#include "engine/metrics/task.h"

namespace bitpress {

/// One for each sample of a batch.
std::vector<Answer> answersOf(const TaskSpec& task, const std::vector<Tensor>& reference,
                              const std::vector<Tensor>& outputs, const GroundTruth& groundTruth);

/// Empty if the batch has no demonstrations.
std::vector<ActionChunk> demonstrationOf(const TaskSpec& task, const GroundTruth& groundTruth,
                                         int64_t sample);

} // namespace bitpress
