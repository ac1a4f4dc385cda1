#pragma once

#include "engine/data/samples.h"

namespace bitpress {

/// The calibration samples, split and multiplied for learning.
struct TrainingSamples {
    /// As many as may be learned from without overfitting; see `augmented`. The originals are
    /// first.
    Samples training;
    int64_t originals = 0;
    /// Whether the later samples differ from the originals.
    bool varies = false;
    /// No repair sees these, so they tell whether one helps.
    Samples heldOut;
    /// The part of the time budget that writing samples is planned to have taken.
    double seconds = 0;

    /// `seconds` is the whole time budget.
    static TrainingSamples from(const Samples& calibration, const Model& model, uint64_t seed,
                                double seconds, const Job& job);
};

/// Why the model cannot learn from these samples; empty if it can.
Message obstacleToLearning(const Model& model, const Samples& calibration);

} // namespace bitpress
