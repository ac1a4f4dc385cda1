#pragma once

#include "engine/core/choices.h"
#include "engine/metrics/intervals.h"

namespace bitpress {

/// What a point of loss is. The first four need labels, and the others stand in for them.
enum class Measure {
    Top1,
    Accuracy,
    Perplexity,
    ActionError,
    EstimatedAccuracy,
    EmbeddingError,
    OutputError,
};

/// By their names in JSON.
const Choices<Measure>& measures();
/// "points of top-1 lost"
Message describe(Measure measure);

/// What a compressed model loses against the float one, on the same samples.
struct Loss {
    /// In points or percent, with the paired 95% interval.
    Estimate amount;
    Measure measure = Measure::OutputError;

    /// "0.46 (-0.50 to 1.42) points of top-1 lost"
    Message text() const;
};

} // namespace bitpress
