// The workspace's project, and the queue of its runs.

#include "engine/core/paths.h"
#include "engine/runtime/compute.h"
#include "ui/workspace.h"

#include <nlohmann/json.hpp>

namespace bitpress::ui {
namespace {

/// "small-2" for "small", if neither the disk nor a run has that yet.
fs::path freeFolderBeside(const fs::path& folder, const std::vector<Run>& runs)
{
    const auto folderOf = [](const Run& run) { return run.options.destination.folder; };
    return freePath(folder, "", [&](const fs::path& path) {
        return std::ranges::count(runs, path, folderOf) > 0;
    });
}

bool areAlike(Setup first, const Setup& second)
{
    first.opening.trustCode = second.opening.trustCode;
    // A stored recipe has every default written out.
    first.recipe = first.recipe.toJson() == second.recipe.toJson() ? second.recipe : first.recipe;
    return first == second;
}

} // namespace

void Workspace::closeProject()
{
    emit projectAboutToClose();
    m_project = {};
    emit runsChanged();
}

void Workspace::openProject(const Project& project)
{
    stop();
    m_jobs.abandon();
    endRun(Run::State::Stopped);
    closeProject();
    replaceModel({}, [] {});
    m_project = project;
    emit runsChanged();
    emit errorsCleared();
    project.setup ? openSetup(*project.setup, true) : setActivity(Activity::Idle);
}

void Workspace::recordSetup()
{
    if (m_subject) {
        const Checkpoint& checkpoint = m_subject->checkpoint;
        m_project.setup = {checkpoint.source.text, checkpoint.options, m_sampleChoice, m_recipe,
                           m_format};
        emit projectChanged();
    }
}

void Workspace::announceRuns()
{
    emit runsChanged();
    emit projectChanged();
}

void Workspace::queueExport(const ExportOptions& options)
{
    if (m_subject && m_project.setup) {
        Run run{.setup = *m_project.setup, .options = options};
        fs::path& folder = run.options.destination.folder;
        folder = options.inPlace ? m_subject->checkpoint.source.location : folder;
        run.name = folder.filename().string();
        m_project.runs.push_back(run);
        announceRuns();
    }
}

void Workspace::exportBundle(const ExportOptions& options)
{
    if (m_subject) {
        queueExport(options);
        m_project.runs.back().state = Run::State::Queued;
        emit runsChanged();
        startNextRun();
    }
}

void Workspace::startQueue()
{
    for (Run& run : m_project.runs) {
        run.state = run.state == Run::State::Waiting ? Run::State::Queued : run.state;
    }
    emit runsChanged();
    startNextRun();
}

void Workspace::startNextRun()
{
    const auto next = std::ranges::find(m_project.runs, Run::State::Queued, &Run::state);
    if (next == m_project.runs.end() ||
        (m_activity != Activity::Idle && m_activity != Activity::Previewing)) {
        return;
    }
    Setup& setup = next->setup;
    const bool isOpen = m_subject && setup.source == m_project.setup->source;
    setup.opening.trustCode = isOpen && m_project.setup->opening.trustCode;
    next->state = Run::State::Running;
    next->threads = threadCount();
    const auto open = isOpen && setup.opening == m_project.setup->opening ? m_subject : nullptr;
    run(Activity::Exporting, [this, open, setup, options = next->options, notices = m_notices,
                              calibration = m_calibration](const JobRunner::Context& context) {
        const auto subject = open ? open : openSubject(setup.source, setup.opening, context.job);
        const Report report = compress(*subject, subject->plan(setup.recipe, setup.format),
                                       setup.samples, options, context.job, calibration);
        context.post([=, this] {
            std::ranges::find(m_project.runs, Run::State::Running, &Run::state)->report = report;
            if (m_subject) {
                m_exported = {options.destination.folder, report,
                              !areAlike(setup, *m_project.setup)};
            }
            m_notices = notices; // the export's own belong to its report
            endRun(Run::State::Done);
            emit resultsChanged();
            emit bundleWritten();
        });
    });
    announceRuns();
}

void Workspace::endRun(Run::State state, const Message& failure)
{
    const auto running = std::ranges::find(m_project.runs, Run::State::Running, &Run::state);
    if (running != m_project.runs.end()) {
        running->state = state;
        running->failure = failure;
        announceRuns();
        emit runEnded(*running);
    }
}

void Workspace::renameRun(size_t index, const std::string& name)
{
    m_project.runs.at(index).name = name;
    announceRuns();
}

void Workspace::repeatRun(size_t index)
{
    const Run& earlier = m_project.runs.at(index);
    Run run{earlier.name, earlier.setup, earlier.options, 0, Run::State::Queued};
    if (!run.options.inPlace) {
        run.options.destination = {
            freeFolderBeside(earlier.options.destination.folder, m_project.runs)};
        run.name = run.options.destination.folder.filename().string();
    }
    m_project.runs.push_back(run);
    announceRuns();
    startNextRun();
}

void Workspace::deleteRun(size_t index)
{
    if (m_project.runs.at(index).state != Run::State::Running) {
        m_project.runs.erase(m_project.runs.begin() + static_cast<std::ptrdiff_t>(index));
        announceRuns();
    }
}

void Workspace::showRun(size_t index)
{
    Setup setup = m_project.runs.at(index).setup;
    setup.opening.trustCode =
        m_subject && m_project.setup->opening.trustCode && setup.source == m_project.setup->source;
    if (!m_subject || setup.source != m_project.setup->source ||
        setup.opening != m_project.setup->opening) {
        openSetup(setup, true);
        return;
    }
    setSamples(setup.samples);
    setSettings(setup.recipe, setup.format);
    showMatchingRun();
}

void Workspace::showMatchingRun()
{
    for (const Run& run : m_project.runs) {
        if (m_subject && run.report && areAlike(run.setup, *m_project.setup)) {
            m_exported = {run.options.destination.folder, *run.report};
        }
    }
    emit resultsChanged();
}

} // namespace bitpress::ui
