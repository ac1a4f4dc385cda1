#include "ui/plots/action_plot.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <cmath>

namespace bitpress::ui {
namespace {

struct ErrorSeries {
    QString name;
    QColor colour;
    const ActionError& error;
};

std::vector<ErrorSeries> errorsOf(const ActionQuality& action)
{
    std::vector<ErrorSeries> series{
        {ActionPlot::tr("from float"), theme::orange, action.fromReference}};
    if (action.fromDemonstration && action.referenceFromDemonstration) {
        series.push_back({ActionPlot::tr("from demo"), theme::blue, *action.fromDemonstration});
        series.push_back(
            {ActionPlot::tr("float from demo"), theme::grey, *action.referenceFromDemonstration});
    }
    return series;
}

} // namespace

ActionPlot::ActionPlot(QWidget* parent) : Plot(parent)
{
    QCPLayoutGrid* grid = plotLayout();
    axisRect()->insetLayout()->take(legend);
    grid->addElement(grid->rowCount(), 0, legend);
    grid->setRowStretchFactor(grid->rowCount() - 1, 0.001);
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    legend->setMargins({0, 0, 0, 2});
    setAutoAddPlottableToLegend(false);
    showNothing();
}

void ActionPlot::showNothing()
{
    showHint(tr("Actions"), tr("Calibrate the policy to see its actions."));
    legend->setVisible(false);
}

void ActionPlot::begin(const QString& title, const QString& caption, const QString& xLabel)
{
    beginData(title, caption);
    m_series.clear();
    legend->setVisible(true);
    xAxis->setLabel(xLabel);
    const auto steps = QSharedPointer<QCPAxisTickerFixed>::create();
    steps->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    xAxis->setTicker(steps);
}

QCPGraph* ActionPlot::addLine(const QString& name, const QPen& pen,
                              const std::vector<double>& values)
{
    QCPGraph* graph = addGraph();
    graph->setName(name);
    graph->setPen(pen);
    if (values.size() == 1) {
        graph->setScatterStyle(QCPScatterStyle::ssCircle);
    }
    for (size_t i = 0; i < values.size(); ++i) {
        graph->addData(static_cast<double>(i + 1), std::isfinite(values[i]) ? values[i] : NAN);
    }
    m_series.emplace_back(name, values);
    return graph;
}

void ActionPlot::finish(bool fromZero)
{
    rescaleAxes();
    const QCPRange range = yAxis->range();
    const double margin = range.size() * 0.06;
    yAxis->setRange(fromZero ? 0 : range.lower - margin, range.upper + margin);
    xAxis->setRange(0.4, static_cast<double>(m_series.front().second.size()) + 0.6);
}

void ActionPlot::showTrajectory(const ActionQuality& action, const Trajectory& trajectory,
                                const QString& origin)
{
    begin(tr("Float and compressed actions"), origin, tr("step in the chunk"));
    const size_t dimensions = action.dimensions.size();
    for (size_t dimension = 0; dimension < dimensions; ++dimension) {
        const auto draw = [&](const std::vector<float>& chunk, const QString& name,
                              const QPen& pen) {
            std::vector<double> values;
            for (size_t i = dimension; i < chunk.size(); i += dimensions) {
                values.push_back(chunk[i]);
            }
            if (QCPGraph* graph = values.empty() ? nullptr : addLine(name, pen, values)) {
                m_series.back().first = toQString(action.dimensions[dimension]) + u' ' + name;
                if (dimension == 0) {
                    graph->addToLegend();
                }
            }
        };
        draw(trajectory.demonstrated, tr("demo"), QPen(theme::withAlpha(theme::grey, 180), 1));
        draw(trajectory.reference, tr("float"), QPen(theme::blue, 2.5));
        draw(trajectory.candidate, tr("compressed"), QPen(theme::orange, 1.3));
        // Each name at another step, since the lines often start together.
        const size_t step = trajectory.reference.size() / dimensions * dimension / dimensions;
        QCPItemText* name =
            addLabel(toQString(action.dimensions[dimension]), Qt::AlignLeft | Qt::AlignBottom);
        name->position->setCoords(static_cast<double>(step + 1),
                                  trajectory.reference.at((step * dimensions) + dimension));
        name->setBrush(theme::withAlpha(palette().color(QPalette::Base), 210));
    }
    yAxis->setLabel(tr("action"));
    finish(false);
}

void ActionPlot::showErrorByStep(const ActionQuality& action, const QString& origin)
{
    begin(tr("Error along the chunk"), origin, tr("step in the chunk"));
    for (const auto& [name, colour, error] : errorsOf(action)) {
        const bool isFloat = colour == theme::grey;
        addLine(name, QPen(colour, 1.6, isFloat ? Qt::DashLine : Qt::SolidLine), error.byStep)
            ->addToLegend();
    }
    yAxis->setLabel(tr("mean error"));
    finish(true);
}

void ActionPlot::showErrorByDimension(const ActionQuality& action, const QString& origin)
{
    begin(tr("Error by dimension"), origin, {});
    const std::vector<ErrorSeries> series = errorsOf(action);
    const double width = 0.8 / static_cast<double>(series.size());
    double shift = -0.4 + (width / 2);
    for (const auto& [name, colour, error] : series) {
        auto* bars = new QCPBars(xAxis, yAxis);
        bars->setName(name);
        bars->setPen(Qt::NoPen);
        bars->setBrush(colour);
        bars->setWidth(width * 0.9);
        bars->addToLegend();
        for (size_t i = 0; i < error.byDimension.size(); ++i) {
            const double value = error.byDimension[i];
            bars->addData(static_cast<double>(i + 1) + shift, std::isfinite(value) ? value : 0);
        }
        m_series.emplace_back(name, error.byDimension);
        shift += width;
    }
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    for (size_t i = 0; i < action.dimensions.size(); ++i) {
        names->addTick(static_cast<double>(i + 1), toQString(action.dimensions[i]));
    }
    xAxis->setTicker(names);
    yAxis->setLabel(tr("mean error"));
    finish(true);
}

QString ActionPlot::describeAt(QPointF pixel) const
{
    const double x = xAxis->pixelToCoord(pixel.x());
    QStringList lines;
    const auto index = std::lround(x) - 1;
    for (const auto& [name, values] : m_series) {
        if (index >= 0 && index < std::ssize(values)) {
            lines.append(tr("%1: %2").arg(name, QLocale().toString(values[index], 'g', 4)));
        }
    }
    return lines.join(u'\n');
}

} // namespace bitpress::ui
