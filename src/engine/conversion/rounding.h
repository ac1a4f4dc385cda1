#pragma once

// Weight rounding that minimizes the error of a layer's output rather than of each weight. With the
// Hessian H, the second moments of the layer's inputs, a row's error Δ costs Δ H Δᵀ.

#include "engine/quantization/code_set.h"

namespace bitpress {

/// One layer to round. Each group of a grouped convolution is an independent problem.
struct RoundingProblem {
    /// Both [groups, rows, width].
    Tensor weight;
    Tensor scales;
    /// H, damped so that it is positive definite: [groups, width, width].
    Tensor hessian;
    CodeSet codes;
    /// The kernel's column pairs from `partnersOf`; empty if pairs need no saturation limit.
    std::vector<int64_t> partners;
    /// Set for a static layer, whose input is rounded too.
    std::optional<double> inputScale;
};

/// A solution of a `RoundingProblem`. Both tensors are float32, shaped like its weight.
struct Rounding {
    Tensor codes;
    /// The real value, in units of the scale, that each code was rounded from.
    Tensor unrounded;
    /// False once an algorithm has improved on rounding to nearest.
    bool isNearest = false;
};

/// The columns in the order of falling energy, in which they are best rounded.
Tensor roundingOrderOf(const Tensor& hessian);
/// The upper triangular R with H = R Rᵀ, once H's columns are in that order.
Tensor choleskyFactorOf(const Tensor& hessian, const Tensor& order);
/// For each column, the energy that the columns rounded after it cannot make up for, which is what
/// an error in it costs: [groups, width].
Tensor pivotsOf(const Tensor& hessian);

/// Δ H Δᵀ of each row: [groups, rows].
Tensor costsOf(const RoundingProblem& problem, const Tensor& codes);

} // namespace bitpress
