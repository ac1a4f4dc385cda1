#pragma once

// An error δ in an activation changes the loss by about (gᵀ δ)², with g the gradient of the loss
// probe. Clipping errors of one sample add up, so they are summed before they are squared;
// rounding errors are independent.

#include "engine/calibration/statistics.h"

namespace bitpress {

/// For each observed value that gradients reach, the range whose clipping and rounding together
/// move the model's outputs least. `model` is normalized, and `statistics` are those of `samples`.
std::map<std::string, Range> findOutputRanges(const Model& model, const Plan& plan,
                                              const Statistics& statistics, const Samples& samples,
                                              const Job& job);

} // namespace bitpress
