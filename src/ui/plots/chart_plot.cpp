#include "ui/plots/chart_plot.h"

#include "ui/text.h"
#include "ui/theme.h"

namespace bitpress::ui {
namespace {

constexpr double reachInPixels = 14;
constexpr int widestName = 150;

} // namespace

ChartPlot::ChartPlot(QWidget* parent) : Plot(parent)
{
    auto* beside = new QCPLayoutGrid;
    auto* column = new QCPLayoutGrid;
    QCPAxisRect* axes = axisRect();
    plotLayout()->take(axes);
    plotLayout()->addElement(plotLayout()->rowCount() - 1, 0, beside);
    beside->addElement(0, 0, axes);
    beside->addElement(0, 1, column);
    beside->setColumnStretchFactor(1, 0.001);
    column->addElement(0, 0, legend);
    column->addElement(1, 0, new QCPLayoutElement(this));
    column->setRowStretchFactor(0, 0.001);
    legend->setVisible(true);
    setAutoAddPlottableToLegend(false);
}

void ChartPlot::addSeries(const Series& series)
{
    static constexpr std::array shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                       QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond,
                                       QCPScatterStyle::ssTriangleInverted};
    const QColor colour(colourOfStyle(series.style));
    QCPGraph* graph = addGraph();
    graph->setName(fontMetrics().elidedText(translated(series.name), Qt::ElideMiddle, widestName));
    graph->setPen(QPen(colour, 1.5, series.style < 0 ? Qt::DashLine : Qt::SolidLine));
    graph->setLineStyle(m_chart.joined ? QCPGraph::lsLine : QCPGraph::lsNone);
    graph->setScatterStyle({shapes[std::max(series.style, 0) % shapes.size()], colour, colour,
                            m_chart.joined || m_chart.isScatter ? 4.0 : 9.0});
    if (m_chart.isScatter && series.style == 0) { // rings, which the others' points do not hide
        graph->setScatterStyle({QCPScatterStyle::ssCircle, colour, 9});
    }
    graph->addToLegend();
    auto* intervals = new QCPErrorBars(xAxis, yAxis);
    intervals->setPen(QPen(colour));
    intervals->setVisible(!m_chart.joined && !m_chart.isScatter);
    intervals->setDataPlottable(graph);
    for (const ChartPoint& point : series.points) {
        graph->addData(point.x, point.y);
        intervals->addData(point.y - point.low, point.high - point.y);
    }
}

void ChartPlot::showChart(const Chart& chart)
{
    m_chart = chart;
    beginData(translated(chart.title),
              chart.joined || chart.isScatter ? QString() : tr("Bars are 95% intervals."));
    for (const Series& series : chart.series) {
        addSeries(series);
    }
    const auto drawLine = [this](QPointF first, QPointF second, const QColor& colour) {
        auto* line = new QCPItemStraightLine(this);
        line->point1->setCoords(first);
        line->point2->setCoords(second);
        line->setPen(QPen(colour, 1, Qt::DashLine));
    };
    if (chart.isScatter) {
        drawLine({0, 0}, {1, 1}, theme::grey);
    }
    if (chart.markedX) {
        drawLine({*chart.markedX, 0}, {*chart.markedX, 1}, theme::vermilion);
    }
    if (chart.joined) {
        const auto steps = QSharedPointer<QCPAxisTickerFixed>::create();
        steps->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        xAxis->setTicker(steps);
    }
    xAxis->setLabel(translated(chart.xLabel));
    yAxis->setLabel(translated(chart.yLabel));
    xAxis->setRange(chart.xRange().low, chart.xRange().high);
    yAxis->setRange(chart.yRange().low, chart.yRange().high);
}

QString ChartPlot::describeAt(QPointF pixel) const
{
    QStringList lines;
    for (const Series& series : m_chart.series) {
        for (const ChartPoint& point : series.points) {
            const double below = m_chart.isScatter ? yAxis->coordToPixel(point.y) - pixel.y() : 0;
            if (std::hypot(xAxis->coordToPixel(point.x) - pixel.x(), below) < reachInPixels) {
                lines.append(tr("%1: %2 at %3")
                                 .arg(translated(series.name), QLocale().toString(point.y, 'g', 4),
                                      QLocale().toString(point.x, 'g', 4)));
            }
        }
    }
    return lines.join(u'\n');
}

} // namespace bitpress::ui
