#include "ui/plots/layer_error_plot.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <algorithm>
#include <cmath>

namespace bitpress::ui {

LayerErrorPlot::LayerErrorPlot(Workspace& workspace, QWidget* parent)
    : Plot(parent), m_workspace(workspace)
{
    yAxis->setLabel(tr("error, percent"));
    xAxis->setTicks(false);
    xAxis->setTickLabels(false);
    connect(&workspace.previews(), &Previews::previewChanged, this, &LayerErrorPlot::refresh);
    connect(&workspace, &Workspace::resultsChanged, this, &LayerErrorPlot::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &LayerErrorPlot::refresh);
    connect(this, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        if (const LayerError* layer = layerAt(xAxis->pixelToCoord(event->position().x()))) {
            m_workspace.select(layer->modulePath);
        }
    });
    refresh();
}

void LayerErrorPlot::refresh()
{
    const Preview& preview = m_workspace.previews().preview();
    if (preview.layerErrors.empty()) {
        showHint(tr("Error by layer"), tr("Calibrate a model to see where its error comes from."));
        return;
    }
    beginData(
        m_workspace.wasTuned() ? tr("Error by layer, before tuning") : tr("Error by layer"),
        translated(msg("With what earlier layers added; on %1 samples",
                       "With what earlier layers added; on %1 sample", preview.layerErrorSamples)
                       .with(preview.layerErrorSamples)));
    const auto addBars = [this](const QColor& colour) {
        auto* bars = new QCPBars(xAxis, yAxis);
        bars->setPen(Qt::NoPen);
        bars->setBrush(colour);
        bars->setWidth(0.8);
        return bars;
    };
    QCPBars* others = addBars(theme::withAlpha(theme::orange, 200));
    QCPBars* selected = addBars(theme::blue);
    const std::string& selection = m_workspace.selectedModule();
    double position = 0;
    for (const LayerError& layer : preview.layerErrors) {
        const bool isSelected = !selection.empty() && pathIsWithin(layer.modulePath, selection);
        (isSelected ? selected : others)->addData(position++, errorPercent(layer.sqnr));
    }
    const LayerError& worst = *std::ranges::min_element(preview.layerErrors, {}, &LayerError::sqnr);
    xAxis->setRange(-0.7, position - 0.3);
    xAxis->setLabel(tr("first to last; worst: %1").arg(shortPath(worst.modulePath)));
    yAxis->setRange(0, std::max(errorPercent(worst.sqnr) * 1.1, 0.1));
}

const LayerError* LayerErrorPlot::layerAt(double x) const
{
    const std::vector<LayerError>& layers = m_workspace.previews().preview().layerErrors;
    const auto index = std::lround(x);
    return index >= 0 && index < std::ssize(layers) ? &layers[index] : nullptr;
}

QString LayerErrorPlot::describeAt(QPointF pixel) const
{
    const double x = xAxis->pixelToCoord(pixel.x());
    const LayerError* layer = layerAt(x);
    if (layer == nullptr) {
        return {};
    }
    return tr("%1\nError %2%, SQNR %3 dB")
        .arg(toQString(displayPath(layer->modulePath)),
             QLocale().toString(errorPercent(layer->sqnr), 'f', 1),
             QLocale().toString(layer->sqnr, 'f', 1));
}

} // namespace bitpress::ui
