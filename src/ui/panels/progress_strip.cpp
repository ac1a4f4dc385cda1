#include "ui/panels/progress_strip.h"

#include "ui/text.h"

namespace bitpress::ui {

ProgressStrip::ProgressStrip(Workspace& workspace, QWidget* parent)
    : ProgressLine(parent), m_workspace(workspace)
{
    Jobs& jobs = workspace.jobs();
    connect(this, &ProgressLine::stopRequested, &jobs, &Jobs::stopShown);
    connect(&jobs, &Jobs::learningChanged, this,
            [this, &jobs] { setStopsLearning(jobs.isLearning()); });
    connect(&workspace.jobs(), &Jobs::activityChanged, this, &ProgressStrip::showActivity);
    connect(&workspace, &Workspace::planChanged, this, [this] {
        if (m_workspace.jobs().activity() == Activity::Idle) {
            showActivity();
        }
    });
    connect(&workspace.jobs(), &Jobs::progressed, this, &ProgressStrip::showProgress);
    connect(&workspace.jobs(), &Jobs::stopped, this, [this] { showIdle(tr("Stopped.")); });
    showActivity();
}

void ProgressStrip::showActivity()
{
    const auto& exported = m_workspace.exported();
    const auto& search = m_workspace.analysis().searchResult();
    if (m_workspace.jobs().activity() != Activity::Idle || m_workspace.jobs().isOpening()) {
        showBusy();
    } else if (m_workspace.tree() == nullptr) {
        showIdle(tr("Open a model to begin."));
    } else if (m_workspace.showsTensors()) {
        showIdle(tr("Select a tensor to see its values."));
    } else if (!m_workspace.sourceModel()) {
        showIdle(
            tr("This is a finished bundle. To change it, open the model that it was made from."));
    } else if (exported && !exported->outdated) {
        showIdle(tr("The bundle is in %1").arg(toQString(exported->folder)));
    } else if (search && std::ranges::count(search->candidates.all, m_workspace.recipe(),
                                            &Candidate::recipe) > 0) {
        showIdle(tr("This recipe comes from the search. Export writes it."));
    } else if (m_workspace.previews().isCalibrated()) {
        showIdle(tr("Calibrated. Change the ticks to see their effect, or export."));
    } else if (!m_workspace.plan()->needsSamples()) {
        showIdle(tr("This needs no calibration. Export, or calibrate to see the accuracy first."));
    } else {
        showIdle(tr("Tick the modules to quantize, then calibrate."));
    }
}

} // namespace bitpress::ui
