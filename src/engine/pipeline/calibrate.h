#pragma once

#include "engine/calibration/statistics.h"
#include "engine/conversion/refined_layer.h"
#include "engine/pipeline/sample_sets.h"

namespace bitpress {

/// The statistics of a finished calibration, with a fingerprint of their inputs.
struct Calibration {
    std::string fingerprint;
    Statistics statistics;
    /// The notes from gathering the statistics, such as those of pruning by importance.
    std::vector<Notice> statisticsNotices;
    /// The `refinementFingerprint` of the one plan that `refinement` is valid for.
    std::string refinedFor;
    Refinement refinement;
    /// The notes of the slow repairs, such as which layers they left out.
    std::vector<Notice> notices;
};

/// The statistics after 1, 2, 4, … batches, and at the end.
using Snapshots = std::vector<std::shared_ptr<const Statistics>>;

/// A hash of all that the statistics depend on: the model, its preparation and the samples.
std::string calibrationFingerprint(const SourceModel& sourceModel, const Plan& plan,
                                   const Samples& samples);

/// Also hashes the recipe and the format. Empty if the plan has no slow repair (GPTQ, AdaRound).
std::string refinementFingerprint(const SourceModel& sourceModel, const Plan& plan,
                                  const Samples& samples);

/// Takes the statistics from the cache if they are there, and else keeps them there.
/// `onSnapshot` receives each of the `Snapshots`, or only the last if no more was kept.
std::shared_ptr<const Calibration>
calibrate(const SourceModel& sourceModel, const Plan& plan, const Samples& samples, const Job& job,
          const std::function<void(const Snapshots::value_type&)>& onSnapshot = {});

/// Adds any statistics that the plan needs and `earlier` lacks. Does not run the slow repairs.
std::shared_ptr<const Calibration> completeStatistics(const SourceModel& sourceModel,
                                                      const Plan& plan, const Samples& samples,
                                                      const Job& job,
                                                      std::shared_ptr<const Calibration> earlier);

/// The statistics and slow repairs that the plan needs. Reuses what is still valid in `earlier`,
/// which may be null.
std::shared_ptr<const Calibration>
completeCalibration(const SourceModel& sourceModel, const Plan& plan, const Samples& samples,
                    const Job& job, std::shared_ptr<const Calibration> earlier = {});

} // namespace bitpress
