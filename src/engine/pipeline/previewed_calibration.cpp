#include "engine/pipeline/previewed_calibration.h"

#include "engine/metrics/user_metric.h"
#include "engine/pipeline/kept_calibration.h"
#include "engine/pipeline/live_preview.h"

#include <ranges>

namespace bitpress {
namespace {

constexpr int64_t ownTextsForHistograms = 16;

/// Measures the last point again with the slow repairs, and then on all the samples.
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
        std::make_shared<SampleSets>(openSamples(*sourceModel, choice, plan.recipe, job));
    addOwnSamples(*samples, *sourceModel, plan.recipe,
                  plan.needsSamples() ? plan.recipe.calibrationSamples() : ownTextsForHistograms,
                  job);
    if (const auto& metric = samples->evaluation.inputSpec().task.userMetric) {
        metric->load(job);
    }
    PreviewMeter meter(sourceModel, plan, samples->evaluation);
    LivePreview live(meter, samples->calibration.size(),
                     [&] { listener.onPreview(meter.preview()); });
    const auto onSnapshot = [&](const std::shared_ptr<const Statistics>& snapshot) {
        listener.onSnapshot(snapshot);
        // Without ranges, all points would be the same.
        if (snapshot->samples == samples->calibration.size() || plan.needsCalibration()) {
            live.offer(snapshot, job);
        }
    };
    const auto calibration = calibrate(*sourceModel, plan, samples->calibration, job, onSnapshot);
    listener.onCalibrated(samples, calibration);
    live.catchUp(job);
    finishPreview(meter, *sourceModel, plan, samples->calibration, calibration, listener, job);
}

bool hasKeptCalibration(const SourceModel& sourceModel, const Plan& plan,
                        const SampleChoice& choice, const Job& job)
{
    const Job quiet = job.withoutNotices();
    try {
        const Samples samples = openSamples(sourceModel, choice, plan.recipe, quiet).calibration;
        return !samples.empty() && KeptCalibration(sourceModel, plan, samples, quiet).exists();
    } catch (const Error&) { // calibrating will say what is wrong with the samples
        job.checkStop();
        return false;
    }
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
