#include "ui/panels/results_panel.h"

#include "ui/panels/error_banner.h"
#include "ui/panels/summary_panel.h"
#include "ui/plots/accuracy_plot.h"
#include "ui/plots/layer_error_plot.h"

#include <QSplitter>
#include <QVBoxLayout>

namespace bitpress::ui {

ResultsPanel::ResultsPanel(Workspace& workspace, QWidget* parent) : QWidget(parent)
{
    auto* accuracy = new AccuracyPlot(workspace);
    auto* layers = new LayerErrorPlot(workspace);
    auto* splitter = new QSplitter;
    splitter->addWidget(accuracy);
    splitter->addWidget(layers);
    splitter->addWidget(new SummaryPanel(workspace));
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({3500, 2600, 3900});

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 0);
    layout->addWidget(new ErrorBanner(workspace, Workspace::Area::Work));
    layout->addWidget(splitter, 1);

    // A bundle keeps its report, but no curves.
    connect(&workspace, &Workspace::modelChanged, this, [&workspace, accuracy, layers] {
        accuracy->setVisible(workspace.subject() != nullptr);
        layers->setVisible(workspace.subject() != nullptr);
    });
}

} // namespace bitpress::ui
