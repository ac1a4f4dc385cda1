#include "ui/panels/results_panel.h"

#include "ui/panels/action_panel.h"
#include "ui/panels/error_banner.h"
#include "ui/panels/summary_panel.h"
#include "ui/plots/accuracy_plot.h"
#include "ui/plots/layer_error_plot.h"
#include "ui/plots/learning_plot.h"
#include "ui/plots/pareto_plot.h"
#include "ui/plots/ranking_plot.h"

#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace bitpress::ui {
namespace {

QTabWidget* sideTabs()
{
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName(ResultsPanel::tr("Plots"));
    tabs->setDocumentMode(true);
    tabs->setTabPosition(QTabWidget::West);
    return tabs;
}

/// A newly shown page becomes current. The tab bar is hidden while only one page is visible.
void setPageShown(QTabWidget& tabs, QWidget* page, bool shown)
{
    if (const int index = tabs.indexOf(page); tabs.isTabVisible(index) != shown) {
        tabs.setTabVisible(index, shown);
        if (shown) {
            tabs.setCurrentIndex(index);
        }
    }
    int pages = 0;
    for (int index = 0; index < tabs.count(); ++index) {
        pages += tabs.isTabVisible(index) ? 1 : 0;
    }
    tabs.tabBar()->setVisible(pages > 1);
}

} // namespace

ResultsPanel::ResultsPanel(Workspace& workspace, QWidget* parent) : QWidget(parent)
{
    auto* candidates = new ParetoPlot(workspace);
    QTabWidget* overview = sideTabs();
    overview->addTab(new AccuracyPlot(workspace), tr("Accuracy"));
    overview->addTab(candidates, tr("Search"));
    auto* learning = new LearningPlot(workspace.jobs());
    overview->addTab(learning, tr("Learning"));
    auto* actions = new ActionPanel(workspace);
    auto* layers = new LayerErrorPlot(workspace);
    auto* ranking = new RankingPlot(workspace);
    QTabWidget* details = sideTabs();
    details->addTab(actions, tr("Actions"));
    details->addTab(layers, tr("Layers"));
    details->addTab(ranking, tr("Sensitivity"));
    auto* splitter = new QSplitter;
    splitter->addWidget(overview);
    splitter->addWidget(details);
    splitter->addWidget(new SummaryPanel(workspace));
    splitter->setChildrenCollapsible(false);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 0);
    layout->addWidget(new ErrorBanner(workspace, ErrorArea::Work));
    layout->addWidget(splitter, 1);

    const auto arrange = [=, &workspace] {
        const bool isPolicy = actions->applies();
        if (details->isTabVisible(0) != isPolicy) {
            splitter->setSizes(isPolicy ? QList{2700, 3700, 3600} : QList{3500, 2600, 3900});
        }
        const bool hasCurves = workspace.sourceModel() != nullptr; // a bundle has no preview data
        setPageShown(*details, layers, hasCurves || !isPolicy);
        setPageShown(*details, actions, isPolicy);
        setPageShown(*details, ranking, !workspace.analysis().diagnosis().layers.empty());
        setPageShown(*overview, candidates, workspace.analysis().searchResult().has_value());
        setPageShown(*overview, learning, !workspace.jobs().learning().empty());
        details->setVisible(isPolicy || hasCurves);
        overview->setVisible(hasCurves);
    };
    connect(&workspace.previews(), &Previews::previewChanged, this, arrange);
    connect(&workspace, &Workspace::resultsChanged, this, arrange);
    connect(&workspace.analysis(), &Analysis::diagnosisChanged, this, arrange);
    connect(&workspace.analysis(), &Analysis::searchChanged, this, arrange);
    connect(&workspace.jobs(), &Jobs::learningChanged, this, [=, &workspace] {
        arrange();
        if (workspace.jobs().learning().size() == 1) {
            overview->setCurrentWidget(learning);
        }
    });
    connect(&workspace.jobs(), &Jobs::activityChanged, this, [=, &workspace] {
        if (workspace.jobs().activity() == Activity::Calibrating) {
            overview->setCurrentIndex(0);
        } else if (workspace.jobs().activity() == Activity::Searching) {
            overview->setCurrentWidget(candidates);
        }
    });
    arrange();
}

} // namespace bitpress::ui
