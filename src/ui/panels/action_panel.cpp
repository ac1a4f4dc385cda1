#include "ui/panels/action_panel.h"

#include "engine/export/action_report.h"
#include "ui/plots/action_plot.h"
#include "ui/text.h"

#include <QComboBox>
#include <QGridLayout>

namespace bitpress::ui {
namespace {

// The item data of the view selector: one of these, or else a trajectory's index.
constexpr int byStep = -1;
constexpr int byDimension = -2;

const Evaluation* evaluationOfFile(const Workspace& workspace)
{
    const std::optional<Workspace::Exported>& exported = workspace.exported();
    return exported && !exported->outdated && exported->report.evaluation
               ? &*exported->report.evaluation
               : nullptr;
}

} // namespace

ActionPanel::ActionPanel(const Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_key(new QComboBox), m_view(new QComboBox),
      m_plot(new ActionPlot)
{
    m_key->setObjectName("actionKey");
    m_view->setObjectName("actionView");
    explain(m_key, tr("Action"), tr("Which of the policy's outputs to plot"));
    explain(m_view, tr("View"),
            tr("Begin with the worst sample; the errors by step and dimension cover all samples"));
    setToolTip(plainToolTip(translated(closedLoopCaveat())));
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addWidget(m_plot, 0, 0, 1, 2);
    layout->addWidget(m_view, 1, 0);
    layout->addWidget(m_key, 1, 1);
    for (QComboBox* choice : {m_key, m_view}) {
        choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(choice, &QComboBox::activated, this, &ActionPanel::refresh);
    }
    connect(&workspace.previews(), &Previews::previewChanged, this, &ActionPanel::refresh);
    connect(&workspace, &Workspace::resultsChanged, this, &ActionPanel::refresh);
    refresh();
}

const Quality* ActionPanel::quality() const
{
    if (const Evaluation* evaluation = evaluationOfFile(m_workspace)) {
        return &evaluation->quality;
    }
    const std::vector<PreviewPoint>& points = m_workspace.previews().preview().points;
    return points.empty() ? nullptr : &points.back().quality;
}

bool ActionPanel::applies() const
{
    const std::shared_ptr<const SourceModel>& sourceModel = m_workspace.sourceModel();
    return (sourceModel && !sourceModel->inputSpec().task.actions.empty()) ||
           (quality() != nullptr && !quality()->actions.empty());
}

void ActionPanel::refresh()
{
    const Quality* measured = quality();
    const bool any = measured != nullptr && !measured->actions.empty();
    m_key->setEnabled(any);
    m_view->setEnabled(any);
    if (!any) {
        m_plot->showNothing();
        return;
    }
    const int key =
        std::clamp<int>(m_key->currentIndex(), 0, static_cast<int>(measured->actions.size()) - 1);
    const QVariant view = m_view->currentData();
    m_key->clear();
    for (const ActionQuality& action : measured->actions) {
        m_key->addItem(toQString(action.name));
    }
    m_key->setCurrentIndex(key);
    m_view->clear();
    const auto trajectories = static_cast<int>(measured->actions[key].trajectories.size());
    for (int i = 0; i < trajectories; ++i) {
        m_view->addItem(i == 0 ? tr("Worst sample") : tr("Sample %L1").arg(i), i);
    }
    m_view->insertItem(1, tr("Error along the chunk"), byStep);
    m_view->insertItem(2, tr("Error by dimension"), byDimension);
    m_view->setCurrentIndex(std::max(m_view->findData(view), 0));
    draw();
}

void ActionPanel::draw()
{
    const ActionQuality& action = quality()->actions.at(m_key->currentIndex());
    const Evaluation* ofFile = evaluationOfFile(m_workspace);
    const int64_t samples = quality()->samples;
    const QString origin =
        translated((ofFile != nullptr && !ofFile->simulated
                        ? msg("The exported file; %1 samples, physical units",
                              "The exported file; %1 sample, physical units", samples)
                        : msg("Simulated; %1 samples, physical units",
                              "Simulated; %1 sample, physical units", samples))
                       .with(samples));
    const int view = m_view->currentData().toInt();
    if (view == byStep) {
        m_plot->showErrorByStep(action, origin);
    } else if (view == byDimension) {
        m_plot->showErrorByDimension(action, origin);
    } else {
        m_plot->showTrajectory(action, action.trajectories.at(view), origin);
    }
}

} // namespace bitpress::ui
