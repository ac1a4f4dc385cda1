#pragma once

// Rounding one layer moves the outputs by J δ, to first order. For a probe r of random signs, the
// mean of (rᵀ J δ)² is |J δ|², and one backward pass gives rᵀ J for all layers at once.

#include "engine/conversion/prepared.h"

namespace bitpress {

/// The error energy that quantizing only this module adds to the outputs, relative to their energy.
struct Sensitivity {
    std::string modulePath;
    double score = 0;
    double weights = 0;
    double activations = 0;
    /// The part of `activations` that is due to values outside the quantization range.
    double clipping = 0;
    /// The layer's `PlannedLayer::name`; for a module, that of its most sensitive layer.
    std::string name;
};

/// Converts a sensitivity score to the SQNR of the model's outputs, in decibels.
double sqnrOfScore(double score);

/// Scores every compressed module, the worst first. `converted` was made from `prepared`. `onBatch`
/// sees the scores so far, and the number of samples behind them.
std::vector<Sensitivity> measureSensitivity(
    const Prepared& prepared, const Plan& plan, const Model& converted, const Samples& samples,
    const Job& job,
    const std::function<void(const std::vector<Sensitivity>&, int64_t)>& onBatch = {});

/// Like `measureSensitivity`, but per layer name, with errors weighted as the verdict weighs them;
/// see `lossProbe`. Only the ratios between scores are meaningful. Uses the first few samples.
std::vector<Sensitivity> measureLossByLayer(const Prepared& prepared, const Plan& plan,
                                            const Model& converted, const Samples& samples,
                                            const Job& job);

} // namespace bitpress
