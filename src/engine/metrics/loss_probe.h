#pragma once

#include "engine/metrics/task.h"

#include <random>

namespace bitpress {

/// Random weights r for a batch's outputs, such that the mean of (rᵀ δ)² follows what the proxy
/// metrics charge for a small error δ. So gradients of rᵀ y tell what matters to the task. Rows of
/// padding, and outputs that are not floating-point, get zeros.
std::vector<Tensor> lossProbe(const TaskSpec& task, const std::vector<Tensor>& outputs,
                              const GroundTruth& groundTruth, int64_t paddedSize,
                              std::mt19937_64& random);

} // namespace bitpress
