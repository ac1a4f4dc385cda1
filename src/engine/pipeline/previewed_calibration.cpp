#include "engine/pipeline/previewed_calibration.h"

#include "engine/metrics/user_metric.h"
#include "engine/pipeline/live_preview.h"

#include <ranges>

namespace bitpress {
namespace {

/// Measures the last point again with the slow repairs, and then every point on more samples.
void finishPreview(PreviewMeter& meter, const SourceModel& sourceModel, const Plan& plan,
                   const Samples& samples, std::shared_ptr<const Calibration> calibration,
                   const CalibrationListener& listener, const Job& job)
{
    const Plan quick = plan.withoutLearning(); // only an export spends the time budget
    if (quick.needsRefinement() || quick.needsOutputRanges()) {
        calibration = completeCalibration(sourceModel, quick, samples, job, std::move(calibration));
        listener.onRefined(calibration);
        meter.addPoint({calibration, &calibration->statistics}, job, calibration->refinement);
        listener.onPreview(meter.preview());
    }
    meter.measureRemainingSamples(job, [&] { listener.onPreview(meter.preview()); });
}

} // namespace

void calibrateWithPreview(const std::shared_ptr<const SourceModel>& sourceModel, const Plan& plan,
                          const SampleChoice& choice, const CalibrationListener& listener,
                          const Job& job)
{
    sourceModel->requireFeasible(plan, job);
    const auto samples =
        std::make_shared<const SampleSets>(openSamples(*sourceModel, choice, plan.recipe, job));
    if (const auto& metric = samples->evaluation.inputSpec().task.userMetric) {
        metric->load(job);
    }
    PreviewMeter meter(sourceModel, plan, samples->evaluation);
    LivePreview live(meter, samples->calibration.size(),
                     [&] { listener.onPreview(meter.preview()); });
    int64_t batches = 0;
    const auto onBatch = [&](const Statistics& statistics) {
        const bool isLast = statistics.samples == samples->calibration.size();
        if (PreviewMeter::isMilestone(++batches) || isLast) {
            const auto snapshot = std::make_shared<const Statistics>(statistics);
            listener.onSnapshot(snapshot);
            if (isLast || plan.needsCalibration()) { // otherwise all points would be the same
                live.offer(snapshot, job);
            }
        }
    };
    const auto calibration = calibrate(*sourceModel, plan, samples->calibration, job, onBatch);
    listener.onCalibrated(samples, calibration);
    live.catchUp(job);
    finishPreview(meter, *sourceModel, plan, samples->calibration, calibration, listener, job);
}

void previewAgain(const std::shared_ptr<const SourceModel>& sourceModel, const Plan& plan,
                  const SampleSets& samples, const Snapshots& snapshots,
                  std::shared_ptr<const Calibration> calibration,
                  const CalibrationListener& listener, const Job& job)
{
    sourceModel->checkpoint.requireUnchanged();
    job.begin(msg("Measuring the new settings"));
    PreviewMeter meter(sourceModel, plan, samples.evaluation);
    const size_t points = plan.needsCalibration() ? snapshots.size() : 1;
    // Backwards, since the last point matters most.
    for (const auto& snapshot : std::views::reverse(snapshots) | std::views::take(points)) {
        meter.addPoint(snapshot, job);
        listener.onPreview(meter.preview());
    }
    finishPreview(meter, *sourceModel, plan, samples.calibration, std::move(calibration), listener,
                  job);
}

} // namespace bitpress
