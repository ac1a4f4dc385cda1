#include "ui/panels/results_panel.h"

#include "ui/panels/action_panel.h"
#include "ui/panels/error_banner.h"
#include "ui/panels/summary_panel.h"
#include "ui/plots/accuracy_plot.h"
#include "ui/plots/layer_error_plot.h"

#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace bitpress::ui {

ResultsPanel::ResultsPanel(Workspace& workspace, QWidget* parent) : QWidget(parent)
{
    auto* accuracy = new AccuracyPlot(workspace);
    auto* actions = new ActionPanel(workspace);
    auto* details = new QTabWidget;
    details->setDocumentMode(true);
    details->setTabPosition(QTabWidget::West);
    details->addTab(actions, tr("Actions"));
    details->addTab(new LayerErrorPlot(workspace), tr("Layers"));
    auto* splitter = new QSplitter;
    splitter->addWidget(accuracy);
    splitter->addWidget(details);
    splitter->addWidget(new SummaryPanel(workspace));
    splitter->setChildrenCollapsible(false);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 0);
    layout->addWidget(new ErrorBanner(workspace, Workspace::Area::Work));
    layout->addWidget(splitter, 1);

    const auto arrange = [=, &workspace] {
        const bool isPolicy = actions->applies();
        if (details->isTabVisible(0) != isPolicy) {
            details->setTabVisible(0, isPolicy);
            details->setCurrentIndex(isPolicy ? 0 : 1);
            splitter->setSizes(isPolicy ? QList{2700, 3700, 3600} : QList{3500, 2600, 3900});
        }
        const bool hasCurves = workspace.subject() != nullptr; // a bundle keeps only its report
        details->tabBar()->setVisible(isPolicy && hasCurves);
        details->setVisible(isPolicy || hasCurves);
        accuracy->setVisible(hasCurves);
    };
    connect(&workspace, &Workspace::previewChanged, this, arrange);
    connect(&workspace, &Workspace::resultsChanged, this, arrange);
    arrange();
}

} // namespace bitpress::ui
