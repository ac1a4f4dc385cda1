#pragma once

#include "engine/metrics/quality.h"

namespace bitpress {

/// What a compressed model loses against the float one, on the same samples.
struct Loss {
    /// In points or percent, with the paired 95% interval.
    Estimate amount;
    /// "points of top-1 lost"
    Message measure;

    /// "0.46 (-0.50 to 1.42) points of top-1 lost"
    Message text() const;
};

/// By the task's main metric if the samples have labels, else by agreement with the float model,
/// else by the outputs' error.
Loss lossOf(const Quality& quality);

struct Goal {
    enum class Kind { Smallest, Fastest, MostAccurate };

    Kind kind = Kind::Smallest;
    /// The budget of the first two kinds, in the unit of the Loss.
    double mostLoss = 1;
    /// That of the last.
    int64_t mostBytes = 0;
};

} // namespace bitpress
