#pragma once

#include "engine/metrics/task.h"

#include <random>

namespace bitpress {

/// Random weights r for a batch's outputs y, such that the mean of (rᵀ δ)² tracks the proxy loss of
/// a small output error δ. Gradients of rᵀ y therefore measure sensitivity for the task. Padding
/// rows and non-floating-point outputs get zeros.
std::vector<Tensor> lossProbe(const TaskSpec& task, const std::vector<Tensor>& outputs,
                              const GroundTruth& groundTruth, int64_t paddedSize,
                              std::mt19937_64& random);

} // namespace bitpress
