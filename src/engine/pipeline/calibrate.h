#pragma once

#include "engine/compress/calibration.h"
#include "engine/pipeline/sample_sets.h"

namespace bitpress {

/// Finished statistics, with what they were taken from.
struct Calibration {
    std::string fingerprint;
    Statistics statistics;
};

/// Covers the model, its preparation and the samples: all that statistics depend on.
std::string calibrationFingerprint(const Subject& subject, const Plan& plan,
                                   const Samples& samples);

/// `onBatch` sees the statistics so far.
std::shared_ptr<const Calibration>
calibrate(const Subject& subject, const Plan& plan, const Samples& samples, const Job& job,
          const std::function<void(const Statistics&)>& onBatch = {});

} // namespace bitpress
