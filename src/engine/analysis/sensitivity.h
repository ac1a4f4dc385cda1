#pragma once

// Rounding one layer moves the outputs by J δ, to first order. For a probe r of random signs, the
// mean of (rᵀ J δ)² is |J δ|², and one backward pass gives rᵀ J for all layers at once.

#include "engine/conversion/prepared.h"

namespace bitpress {

/// The energy of the error that one module alone adds to the model's outputs, as a share of theirs.
struct Sensitivity {
    std::string modulePath;
    double score = 0;
    double weights = 0;
    double activations = 0;
    /// The part of `activations` that is due to values outside the kept range.
    double clipping = 0;
    /// `PlannedLayer::name` of the layer, or of the module's worst.
    std::string name;
};

/// The SQNR that so much error leaves, in decibels.
double sqnrOfScore(double score);

/// For every compressed module, the worst first. `converted` was made from `prepared`. `onBatch`
/// sees the scores so far, and the number of samples behind them.
std::vector<Sensitivity> measureSensitivity(
    const Prepared& prepared, const Plan& plan, const Model& converted, const Samples& samples,
    const Job& job,
    const std::function<void(const std::vector<Sensitivity>&, int64_t)>& onBatch = {});

/// The same for each name of a layer, but weighted as the verdict weighs errors; see `lossProbe`.
/// Only the ratios between the scores mean anything. It takes the first few samples.
std::vector<Sensitivity> measureLossByLayer(const Prepared& prepared, const Plan& plan,
                                            const Model& converted, const Samples& samples,
                                            const Job& job);

} // namespace bitpress
