// The members of `Workspace` that manage its project and the results of its runs.

#include "ui/workspace.h"

#include <nlohmann/json.hpp>

namespace bitpress::ui {
namespace {

bool areAlike(Setup first, const Setup& second)
{
    first.opening.trustCode = second.opening.trustCode;
    // Compare recipes as JSON, since a saved recipe has every default written out.
    first.recipe = first.recipe.toJson() == second.recipe.toJson() ? second.recipe : first.recipe;
    return first == second;
}

} // namespace

void Workspace::closeProject()
{
    emit projectAboutToClose();
    m_project = {};
    emit m_queue.runsChanged();
}

void Workspace::openProject(const Project& project)
{
    m_queue.stopAtOnce();
    m_jobs.abandon(Activity::Opening);
    m_jobs.abandon(m_jobs.activity());
    closeProject();
    replaceModel({}, [] {});
    m_project = project;
    emit m_queue.runsChanged();
    emit m_jobs.errorsCleared();
    if (project.setup) {
        openSetup(*project.setup, true);
    }
}

void Workspace::recordSetup()
{
    if (m_sourceModel) {
        const Checkpoint& checkpoint = m_sourceModel->checkpoint;
        m_project.turnTo(
            {checkpoint.source.text, checkpoint.options, m_sampleChoice, m_recipe, m_backend});
        emit projectChanged();
    }
}

void Workspace::showExport(Exported exported, const Setup& setup, std::vector<Notice> notices)
{
    if (isOpen(setup)) {
        exported.outdated = !areAlike(setup, *m_project.setup);
        m_exported = std::move(exported);
        m_notices = std::move(notices);
        m_previews.calibrateAside(Previews::Effort::Any);
        emit resultsChanged();
    }
}

bool Workspace::isOpen(const Setup& setup) const
{
    return m_sourceModel && m_project.setup->hasSameModel(setup);
}

void Workspace::removeModel(const Setup& setup)
{
    const auto isIt = std::bind_front(&Setup::hasSameModel, setup);
    std::erase_if(m_project.runs, [&](const Run& run) {
        return isIt(run.setup) && run.state != Run::State::Running;
    });
    std::erase_if(m_project.otherModels, isIt);
    emit m_queue.runsChanged();
    emit projectChanged();
}

void Workspace::showRun(size_t index)
{
    Setup setup = m_project.runs.at(index).setup;
    setup.opening.trustCode = m_sourceModel && m_project.setup->opening.trustCode &&
                              setup.source == m_project.setup->source;
    if (!m_sourceModel || setup.source != m_project.setup->source ||
        setup.opening != m_project.setup->opening) {
        openSetup(setup, true);
        return;
    }
    setSamples(setup.samples);
    setSettings(setup.recipe, setup.backend);
    showMatchingRun();
}

void Workspace::showMatchingRun()
{
    for (const Run& run : m_project.runs) {
        if (m_sourceModel && run.report && areAlike(run.setup, *m_project.setup)) {
            m_exported = {run.options.destination.folder, *run.report};
        }
    }
    emit resultsChanged();
}

} // namespace bitpress::ui
