#include "ui/work/run_queue.h"

#include "engine/core/paths.h"
#include "engine/runtime/compute.h"
#include "ui/devices.h"
#include "ui/workspace.h"

namespace bitpress::ui {
namespace {

/// An unused folder name, such as "small-2" for "small", that is neither on disk nor a run's.
fs::path freeFolderBeside(const fs::path& folder, const std::vector<Run>& runs)
{
    const auto folderOf = [](const Run& run) { return run.options.destination.folder; };
    return freePath(folder, "", [&](const fs::path& path) {
        return std::ranges::count(runs, path, folderOf) > 0;
    });
}

} // namespace

RunQueue::RunQueue(Workspace& workspace, std::vector<Run>& runs)
    : m_workspace(workspace), m_runs(runs)
{
    const Jobs* jobs = &workspace.jobs();
    // Queued, so that the handlers of the finished job complete before the next run starts.
    connect(jobs, &Jobs::activityChanged, this, &RunQueue::startNextRun, Qt::QueuedConnection);
    connect(jobs, &Jobs::stopRequested, this, &RunQueue::holdBack);
    connect(jobs, &Jobs::aboutToStart, this, [this, jobs] {
        if (jobs->activity() == Activity::Exporting) {
            stopAtOnce();
        }
    });
    connect(jobs, &Jobs::interrupted, this, [this](const Error& error) {
        error.kind() == Error::Kind::Cancelled
            ? endRun(Run::State::Stopped)
            : endRun(Run::State::Failed, msg("%1 %2").with(error.cause(), error.remedy()));
    });
}

void RunQueue::stopAtOnce()
{
    m_workspace.jobs().stop();
    endRun(Run::State::Stopped);
}

void RunQueue::holdBack()
{
    for (Run& run : m_runs) {
        run.state = run.state == Run::State::Queued ? Run::State::Waiting : run.state;
    }
    emit runsChanged();
}

void RunQueue::announceRuns()
{
    emit runsChanged();
    emit edited();
}

void RunQueue::queueExport(const ExportOptions& options)
{
    if (m_workspace.sourceModel() && m_workspace.project().setup) {
        Run run{.setup = *m_workspace.project().setup, .options = options};
        fs::path& folder = run.options.destination.folder;
        folder = options.inPlace ? m_workspace.sourceModel()->checkpoint.source.location : folder;
        run.name = folder.filename().string();
        m_runs.push_back(run);
        announceRuns();
    }
}

void RunQueue::exportBundle(const ExportOptions& options)
{
    if (m_workspace.sourceModel()) {
        queueExport(options);
        m_runs.back().state = Run::State::Queued;
        emit runsChanged();
        startNextRun();
    }
}

void RunQueue::startQueue()
{
    for (Run& run : m_runs) {
        run.state = run.state == Run::State::Waiting ? Run::State::Queued : run.state;
    }
    emit runsChanged();
    startNextRun();
}

void RunQueue::startNextRun()
{
    const auto next = std::ranges::find(m_runs, Run::State::Queued, &Run::state);
    if (next == m_runs.end() || !m_workspace.jobs().isFree()) {
        return;
    }
    Setup& setup = next->setup;
    const bool isOpen =
        m_workspace.sourceModel() && setup.source == m_workspace.project().setup->source;
    setup.opening.trustCode |= isOpen && m_workspace.project().setup->opening.trustCode;
    next->state = Run::State::Running;
    next->threads = threadCount();
    const auto open = isOpen && setup.opening == m_workspace.project().setup->opening
                          ? m_workspace.sourceModel()
                          : nullptr;
    m_workspace.jobs().run(
        Activity::Exporting,
        [this, open, setup, options = next->options, notices = m_workspace.workNotices(),
         calibration = open ? m_workspace.previews().calibration()
                            : nullptr](const JobRunner::Context& context) {
            ExportOptions listed = options;
            listed.device = asListed(options.device);
            const auto sourceModel =
                open ? open : openSourceModel(setup.source, setup.opening, context.job);
            const auto show = [&](const Report& report) {
                context.post([=, this] {
                    std::ranges::find(m_runs, Run::State::Running, &Run::state)->report = report;
                    m_workspace.showExport({options.destination.folder, report}, setup, notices);
                    endRun(Run::State::Done);
                    emit bundleWritten();
                });
            };
            try {
                show(compress(*sourceModel, sourceModel->plan(setup.recipe, setup.backend),
                              setup.samples, listed, context.job, calibration));
            } catch (const UnconfirmedOnDevice& error) {
                show(error.report());
                throw;
            }
        });
    announceRuns();
}

void RunQueue::endRun(Run::State state, const Message& failure)
{
    const auto running = std::ranges::find(m_runs, Run::State::Running, &Run::state);
    if (running != m_runs.end()) {
        running->state = state;
        running->failure = failure;
        announceRuns();
        emit runEnded(*running);
    }
}

void RunQueue::renameRun(size_t index, const std::string& name)
{
    m_runs.at(index).name = name;
    announceRuns();
}

void RunQueue::repeatRun(size_t index)
{
    const Run& earlier = m_runs.at(index);
    Run run{earlier.name, earlier.setup, earlier.options, 0, Run::State::Queued};
    if (!run.options.inPlace) {
        run.options.destination = {freeFolderBeside(earlier.options.destination.folder, m_runs)};
        run.name = run.options.destination.folder.filename().string();
    }
    m_runs.push_back(run);
    announceRuns();
    startNextRun();
}

void RunQueue::deleteRun(size_t index)
{
    if (m_runs.at(index).state != Run::State::Running) {
        m_runs.erase(m_runs.begin() + static_cast<std::ptrdiff_t>(index));
        announceRuns();
    }
}

} // namespace bitpress::ui
