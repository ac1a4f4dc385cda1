#pragma once

#include "engine/pipeline/preview.h"

namespace bitpress {

/// The statistics behind each point of a preview, the earliest first.

/// Callbacks for a calibration's intermediate results. All are called on the job's thread.
struct CalibrationListener {
    std::function<void(std::shared_ptr<const Statistics>)> onSnapshot;
    /// The statistics are complete; from here on, only the preview is being improved.
    std::function<void(std::shared_ptr<const SampleSets>, std::shared_ptr<const Calibration>)>
        onCalibrated;
    /// The calibration now holds the plan's slow repairs too.
    std::function<void(std::shared_ptr<const Calibration>)> onRefined;
    std::function<void(const Preview&)> onPreview;
};

/// Calibrates while measuring preview points. Then measures the deferred points, runs the slow
/// repairs, and extends every point to all the evaluation samples.
void calibrateWithPreview(const std::shared_ptr<const SourceModel>& sourceModel, const Plan& plan,
                          const SampleChoice& choice, const CalibrationListener& listener,
                          const Job& job);

/// Measures the preview of a different plan, reusing a finished calibration.
void previewAgain(const std::shared_ptr<const SourceModel>& sourceModel, const Plan& plan,
                  const SampleSets& samples, const Snapshots& snapshots,
                  std::shared_ptr<const Calibration> calibration,
                  const CalibrationListener& listener, const Job& job);

/// Whether `calibrateWithPreview` would find its statistics in the cache.
bool hasKeptCalibration(const SourceModel& sourceModel, const Plan& plan,
                        const SampleChoice& choice, const Job& job);

} // namespace bitpress
