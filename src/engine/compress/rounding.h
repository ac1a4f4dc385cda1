#pragma once

// Ways to round a layer's weights that keep its output, rather than each weight, near to what it
// was. With H the second moments of its inputs, a row's error Δ costs Δ H Δᵀ.

#include "engine/core/job.h"
#include "engine/core/tensor.h"

namespace bitpress {

/// A grouped convolution is a batch of small layers.
struct RoundingTask {
    /// Both [groups, rows, width].
    Tensor weight;
    Tensor steps;
    /// H, damped so that it is positive definite: [groups, width, width].
    Tensor curvature;
    float lowestCode = 0;
    float highestCode = 0;
    /// Empty, or as `partnersOf` gives them.
    std::vector<int64_t> partners;
};

/// Both float32, and shaped as the weight.
struct Rounding {
    Tensor codes;
    /// What each code was rounded from.
    Tensor unrounded;
};

/// Rounds a column at a time, the costliest first, and lets those that are left make up for its
/// error (Frantar et al. 2023, "GPTQ").
Rounding roundWithGptq(const RoundingTask& task, const Job& job);

/// Learns whether each of `unrounded` goes up or down, by gradient descent on soft choices that are
/// slowly hardened (Nagel et al. 2020, "Up or Down? Adaptive Rounding for Post-Training
/// Quantization").
Tensor roundWithAdaRound(const RoundingTask& task, const Tensor& unrounded, const Job& job);

/// Δ H Δᵀ of each row: [groups, rows].
Tensor costsOf(const RoundingTask& task, const Tensor& codes);

} // namespace bitpress
