#pragma once

#include "engine/calibration/statistics.h"
#include "engine/conversion/refined_layer.h"
#include "engine/pipeline/sample_sets.h"

namespace bitpress {

/// Finished statistics, with what they were taken from.
struct Calibration {
    std::string fingerprint;
    Statistics statistics;
    /// The slow repairs hold for one plan alone.
    std::string refinedFor;
    Refinement refinement;
    /// The notes of the slow repairs, such as which layers they left out.
    std::vector<Notice> notices;
};

/// Covers the model, its preparation and the samples: all that statistics depend on.
std::string calibrationFingerprint(const SourceModel& sourceModel, const Plan& plan,
                                   const Samples& samples);

/// Covers the recipe and the format too; empty if the plan has no slow repair.
std::string refinementFingerprint(const SourceModel& sourceModel, const Plan& plan,
                                  const Samples& samples);

/// `onBatch` sees the statistics so far.
std::shared_ptr<const Calibration>
calibrate(const SourceModel& sourceModel, const Plan& plan, const Samples& samples, const Job& job,
          const std::function<void(const Statistics&)>& onBatch = {});

/// The statistics that the plan needs, whatever the slow repairs in the result were made for.
std::shared_ptr<const Calibration> completeStatistics(const SourceModel& sourceModel,
                                                      const Plan& plan, const Samples& samples,
                                                      const Job& job,
                                                      std::shared_ptr<const Calibration> earlier);

/// All that the plan needs from the samples. Takes from `earlier`, which may be null, whatever
/// still fits.
std::shared_ptr<const Calibration>
completeCalibration(const SourceModel& sourceModel, const Plan& plan, const Samples& samples,
                    const Job& job, std::shared_ptr<const Calibration> earlier = {});

} // namespace bitpress
