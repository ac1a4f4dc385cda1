#pragma once

// Ways to round a layer's weights that keep its output, rather than each weight, near to what it
// was. With H the second moments of its inputs, a row's error Δ costs Δ H Δᵀ.

#include "engine/core/tensor.h"

namespace bitpress {

/// A grouped convolution is a batch of small layers.
struct RoundingProblem {
    /// Both [groups, rows, width].
    Tensor weight;
    Tensor scales;
    /// H, damped so that it is positive definite: [groups, width, width].
    Tensor hessian;
    float lowestCode = 0;
    float highestCode = 0;
    /// Empty, or as `partnersOf` gives them.
    std::vector<int64_t> partners;
    /// Set for a static layer, whose input is rounded too.
    std::optional<double> inputScale;
};

/// Both float32, and shaped as the weight.
struct Rounding {
    Tensor codes;
    /// What each code was rounded from.
    Tensor unrounded;
    /// False once an algorithm has improved on rounding to nearest.
    bool isNearest = false;
};

/// Δ H Δᵀ of each row: [groups, rows].
Tensor costsOf(const RoundingProblem& problem, const Tensor& codes);

} // namespace bitpress
