// The workspace's calibration and its live preview.

#include "engine/pipeline/live_preview.h"
#include "ui/workspace.h"

#include <ranges>
#include <utility>

namespace bitpress::ui {

void Workspace::publishPreview(const PreviewMeter& meter, const JobRunner::Context& context)
{
    context.post([this, preview = meter.preview()] {
        if (!m_previewOutdated) {
            m_preview = preview;
            emit previewChanged();
        }
    });
}

void Workspace::previewRepairs(PreviewMeter& meter, const Subject& subject, const Plan& plan,
                               const Samples& samples,
                               std::shared_ptr<const Calibration> calibration,
                               const JobRunner::Context& context)
{
    if (!plan.needsRefinement() && !plan.needsOutputRanges()) {
        return;
    }
    calibration = completeCalibration(subject, plan, samples, context.job, std::move(calibration));
    context.post([this, calibration] { m_calibration = calibration; });
    meter.addPoint({calibration, &calibration->statistics}, context.job, calibration->refinement);
    publishPreview(meter, context);
}

void Workspace::calibrate()
{
    if (!canWork()) {
        return;
    }
    dropCalibration();
    run(Activity::Calibrating, [this, subject = m_subject, plan = m_plan, recipe = m_recipe,
                                choice = m_sampleChoice](const JobRunner::Context& context) {
        const Job& job = context.job;
        subject->requireFeasible(*plan);
        const auto samples =
            std::make_shared<const SampleSets>(openSamples(*subject, choice, recipe, job));
        PreviewMeter meter(subject, *plan, samples->evaluation);
        LivePreview live(meter, samples->calibration.size(),
                         [&] { publishPreview(meter, context); });
        int64_t batches = 0;
        const auto onBatch = [&](const Statistics& statistics) {
            const bool isLast = statistics.samples == samples->calibration.size();
            if (PreviewMeter::isMilestone(++batches) || isLast) {
                const auto snapshot = std::make_shared<const Statistics>(statistics);
                context.post([this, snapshot] {
                    m_snapshots.push_back(snapshot);
                    emit statisticsChanged();
                });
                if (isLast || plan->needsCalibration()) { // otherwise all points would be the same
                    live.offer(snapshot, job);
                }
            }
        };
        const auto calibration =
            bitpress::calibrate(*subject, *plan, samples->calibration, job, onBatch);
        context.post([this, samples, calibration] {
            m_samples = samples;
            m_calibration = calibration;
            setActivity(Activity::Previewing);
            if (m_previewOutdated) {
                startPreview();
            }
        });
        live.catchUp(job);
        previewRepairs(meter, *subject, *plan, samples->calibration, calibration, context);
        meter.sharpen(job, [&] { publishPreview(meter, context); });
    });
}

void Workspace::startPreview()
{
    if (!m_calibration || !canWork()) {
        return;
    }
    m_previewOutdated = false;
    run(Activity::Previewing,
        [this, subject = m_subject, plan = m_plan, samples = m_samples, snapshots = m_snapshots,
         calibration = m_calibration](const JobRunner::Context& context) {
            subject->checkpoint.requireUnchanged();
            context.job.begin(msg("Measuring the new settings"));
            PreviewMeter meter(subject, *plan, samples->evaluation);
            const size_t points = plan->needsCalibration() ? snapshots.size() : 1;
            for (const auto& snapshot : std::views::reverse(snapshots) |
                                            std::views::take(points)) { // the last matters most
                meter.addPoint(snapshot, context.job);
                publishPreview(meter, context);
            }
            previewRepairs(meter, *subject, *plan, samples->calibration, calibration, context);
            meter.sharpen(context.job, [&] { publishPreview(meter, context); });
        });
}

} // namespace bitpress::ui
