#include "ui/work/previews.h"

#include "ui/workspace.h"

#include <utility>

namespace bitpress::ui {
namespace {

constexpr std::chrono::milliseconds pauseBeforePreview(300); // batches rapid edits

} // namespace

Previews::Previews(Workspace& workspace) : m_workspace(workspace)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(pauseBeforePreview);
    connect(&m_delay, &QTimer::timeout, this, &Previews::startPreview);
    connect(&workspace.jobs(), &Jobs::aboutToStart, &m_delay, &QTimer::stop);
    connect(&workspace.jobs(), &Jobs::stopRequested, &m_delay, &QTimer::stop);
    connect(&workspace.jobs(), &Jobs::succeeded, this, &Previews::startPreviewIfOutdated);
    connect(&workspace.jobs(), &Jobs::succeeded, this, &Previews::startAside);
    connect(&workspace.jobs(), &Jobs::interrupted, this, [this] { m_aside.reset(); });
}

std::shared_ptr<const Statistics> Previews::statistics() const
{
    return m_snapshots.empty() ? nullptr : m_snapshots.back();
}

CalibrationListener Previews::listenerFor(const JobRunner::Context& context)
{
    const auto onSnapshot = [this, &context](const std::shared_ptr<const Statistics>& snapshot) {
        context.post([this, snapshot] {
            m_snapshots.push_back(snapshot);
            emit statisticsChanged();
        });
    };
    const auto onCalibrated = [this, &context](const auto& samples, const auto& calibration) {
        context.post([this, samples, calibration] {
            m_samples = samples;
            m_calibration = calibration;
            m_workspace.jobs().setActivity(Activity::Previewing);
            startPreviewIfOutdated();
        });
    };
    const auto onRefined = [this, &context](const std::shared_ptr<const Calibration>& calibration) {
        context.post([this, calibration] { m_calibration = calibration; });
    };
    const auto onPreview = [this, &context](const Preview& preview) {
        context.post([this, preview] {
            if (!m_isOutdated) {
                m_preview = preview;
                emit previewChanged();
            }
        });
    };
    return {onSnapshot, onCalibrated, onRefined, onPreview};
}

void Previews::calibrate()
{
    if (!m_workspace.canWork()) {
        return;
    }
    dropCalibration();
    const auto work = [this, sourceModel = m_workspace.sourceModel(), plan = m_workspace.plan(),
                       choice = m_workspace.sampleChoice()](const JobRunner::Context& context) {
        calibrateWithPreview(sourceModel, *plan, choice, listenerFor(context), context.job);
    };
    m_workspace.jobs().run(Activity::Calibrating, work);
}

void Previews::startAside()
{
    const std::optional<Effort> effort = std::exchange(m_aside, std::nullopt);
    const SampleChoice choice = m_workspace.sampleChoice();
    if (!effort || m_calibration || !m_workspace.canWork() || m_workspace.lacksSamples()) {
        return;
    }
    m_snapshots.clear();
    m_isOutdated = false;
    const auto work = [=, this, sourceModel = m_workspace.sourceModel(),
                       plan = m_workspace.plan()](const JobRunner::Context& context) {
        // Pruning by importance would learn all over again.
        if (!plan->prunesByImportance() &&
            (effort == Effort::Any ||
             hasKeptCalibration(*sourceModel, *plan, choice, context.job))) {
            calibrateWithPreview(sourceModel, *plan, choice, listenerFor(context), context.job);
        }
    };
    m_workspace.jobs().run(Activity::Previewing, work);
}

void Previews::startPreview()
{
    if (!m_calibration || !m_workspace.canWork()) {
        return;
    }
    m_isOutdated = false;
    const auto work = [this, sourceModel = m_workspace.sourceModel(), plan = m_workspace.plan(),
                       samples = m_samples, snapshots = m_snapshots,
                       calibration = m_calibration](const JobRunner::Context& context) {
        previewAgain(sourceModel, *plan, *samples, snapshots, calibration, listenerFor(context),
                     context.job);
    };
    m_workspace.jobs().run(Activity::Previewing, work);
}

void Previews::startPreviewIfOutdated()
{
    if (m_isOutdated) {
        startPreview();
    }
}

void Previews::adopt(std::shared_ptr<const SampleSets> samples,
                     std::shared_ptr<const Calibration> calibration)
{
    m_samples = std::move(samples);
    if (std::exchange(m_calibration, std::move(calibration)) == nullptr) {
        m_snapshots = {{m_calibration, &m_calibration->statistics}};
        m_isOutdated = true;
        emit statisticsChanged();
    }
}

void Previews::dropCalibration()
{
    m_workspace.jobs().abandon(Activity::Calibrating);
    m_workspace.jobs().abandon(Activity::Previewing);
    m_samples.reset();
    m_calibration.reset();
    m_snapshots.clear();
    m_preview = {};
    m_isOutdated = false;
    emit statisticsChanged();
    emit previewChanged();
    emit calibrationDropped();
}

void Previews::dropPreview()
{
    m_workspace.jobs().abandon(Activity::Previewing);
    m_preview = {};
    m_isOutdated = true;
    m_delay.start();
    emit previewChanged();
}

} // namespace bitpress::ui
