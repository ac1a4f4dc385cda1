#pragma once

#include "engine/calibration/statistics.h"

namespace bitpress {

/// How far the activations' ranges moved over the second half of a calibration.
struct RangeDrift {
    int64_t earlierSamples = 0;
    int64_t samples = 0;
    /// For each value, how far its range's ends moved, as a fraction of the final width.
    std::map<std::string, double> moves;

    /// The number of ranges that moved by more than a tenth, which costs about 1 dB.
    int64_t driftingCount() const;
    bool isDrifting(const std::string& value) const;
    bool hasSettled() const;
    Message summary() const;
};

/// Nothing if the plan has no ranges, or the calibration is not past its middle.
std::optional<RangeDrift> rangeDrift(const Statistics& statistics, const Plan& plan);

} // namespace bitpress
