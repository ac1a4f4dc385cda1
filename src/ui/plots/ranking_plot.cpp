#include "ui/plots/ranking_plot.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <algorithm>
#include <cmath>

namespace bitpress::ui {

RankingPlot::RankingPlot(Workspace& workspace, QWidget* parent)
    : Plot(parent), m_workspace(workspace)
{
    yAxis->setLabel(tr("error, percent"));
    xAxis->setTicks(false);
    xAxis->setTickLabels(false);
    legend->setIconSize(12, fontMetrics().height());
    legend->setRowSpacing(-2);
    axisRect()->insetLayout()->setMargins({0, 0, 0, 0});
    connect(&workspace.analysis(), &Analysis::diagnosisChanged, this, &RankingPlot::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &RankingPlot::refresh);
    connect(this, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        if (const Sensitivity* layer = layerAt(event->position())) {
            m_workspace.select(layer->modulePath);
        }
    });
    refresh();
}

void RankingPlot::refresh()
{
    const Diagnosis& diagnosis = m_workspace.analysis().diagnosis();
    legend->setVisible(!diagnosis.layers.empty());
    if (diagnosis.layers.empty()) {
        showHint(tr("Which layer hurts"), tr("Diagnose a model to rank its layers."));
        return;
    }
    beginData(tr("Which layer hurts"),
              translated(msg("Each compressed alone; on %1 samples",
                             "Each compressed alone; on %1 sample", diagnosis.samples)
                             .with(diagnosis.samples)));
    const auto addBars = [this](const QString& name, const QColor& colour) {
        auto* bars = new QCPBars(xAxis, yAxis);
        bars->setName(name);
        bars->setPen(Qt::NoPen);
        bars->setBrush(colour);
        bars->setWidth(0.8);
        return bars;
    };
    QCPBars* weights = addBars(tr("weights"), theme::blue);
    QCPBars* activations = addBars(tr("activations"), theme::orange);
    activations->moveAbove(weights);
    double position = 0;
    for (const auto& [layer, explanation] : diagnosis.layers) {
        const double error = errorPercent(sqnrOfScore(layer.score));
        const double both = layer.weights + layer.activations;
        const double share = both > 0 ? layer.weights / both : 0;
        weights->addData(position, error * share);
        activations->addData(position, error * (1 - share));
        if (layer.modulePath == m_workspace.selectedModule()) {
            addLabel(QStringLiteral("▼"), Qt::AlignHCenter | Qt::AlignBottom)
                ->position->setCoords(position, error);
        }
        ++position;
    }
    const Sensitivity& worst = diagnosis.layers.front().sensitivity;
    xAxis->setRange(-0.7, position - 0.3);
    xAxis->setLabel(tr("worst: %1").arg(shortPath(worst.modulePath)));
    yAxis->setRange(0, std::max(errorPercent(sqnrOfScore(worst.score)) * 1.15, 0.01));
}

const Sensitivity* RankingPlot::layerAt(QPointF pixel) const
{
    const std::vector<DiagnosedLayer>& layers = m_workspace.analysis().diagnosis().layers;
    const auto index = std::lround(xAxis->pixelToCoord(pixel.x()));
    return index >= 0 && index < std::ssize(layers) ? &layers[index].sensitivity : nullptr;
}

QString RankingPlot::describeAt(QPointF pixel) const
{
    const Sensitivity* layer = layerAt(pixel);
    return layer == nullptr
               ? QString()
               : toQString(displayPath(layer->modulePath)) + u'\n' + sensitivityTextOf(*layer);
}

} // namespace bitpress::ui
