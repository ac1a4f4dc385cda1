#include "ui/plots/histogram_plot.h"

#include "ui/theme.h"

#include <algorithm>
#include <cmath>

namespace bitpress::ui {

HistogramPlot::HistogramPlot(QWidget* parent) : Plot(parent)
{
    setMinimumHeight(132);
    xAxis->setLabel(tr("value"));
    yAxis->setLabel(tr("count"));
    const auto ticker = QSharedPointer<QCPAxisTickerLog>::create();
    ticker->setTickCount(3);
    yAxis->setScaleType(QCPAxis::stLogarithmic);
    yAxis->setTicker(ticker);
    yAxis->setNumberFormat(QStringLiteral("eb"));
    yAxis->setNumberPrecision(0);
}

double HistogramPlot::binWidth() const
{
    return (m_values.high - m_values.low) / static_cast<double>(m_values.counts.size());
}

void HistogramPlot::showValues(const QString& title, const QString& caption,
                               const BinnedValues& values, const std::optional<Range>& kept)
{
    constexpr double floor = 0.5; // so that a single value still has a bar
    m_values = values;
    beginData(title, caption);
    const auto addBars = [&](const QColor& colour) {
        auto* bars = new QCPBars(xAxis, yAxis);
        bars->setPen(colour);
        bars->setBrush(colour);
        bars->setAntialiased(false);
        bars->setWidth(binWidth());
        bars->setBaseValue(floor);
        return bars;
    };
    QCPBars* inside = addBars(theme::blue.lighter(125));
    QCPBars* clipped = addBars(theme::vermilion);
    double low = values.low;
    for (const double count : values.counts) {
        const bool isClipped = kept && (low > kept->high || low + binWidth() < kept->low);
        if (count > 0) {
            (isClipped ? clipped : inside)
                ->addData(low + (binWidth() / 2), std::max(count, 1.0) - floor);
        }
        low += binWidth();
    }

    QCPRange extent(values.low, values.high);
    for (const double edge : kept ? std::vector{kept->low, kept->high} : std::vector<double>{}) {
        auto* line = new QCPItemStraightLine(this);
        line->point1->setCoords(edge, 1);
        line->point2->setCoords(edge, 10);
        line->setPen(QPen(theme::vermilion, 1.5, Qt::DashLine));
        extent.expand(edge);
    }
    xAxis->setRange(extent.center(), extent.size() * 1.06, Qt::AlignCenter);
    yAxis->setRange(floor, std::max(std::ranges::max(values.counts) * 2,
                                    150.0)); // two decades, or the ticks crowd
}

QString HistogramPlot::describeAt(QPointF pixel) const
{
    const double x = xAxis->pixelToCoord(pixel.x());
    const double bin = std::floor((x - m_values.low) / binWidth());
    if (bin < 0 || bin >= static_cast<double>(m_values.counts.size())) {
        return {};
    }
    const double low = m_values.low + (bin * binWidth());
    return tr("Values from %L1 to %L2: about %L3")
        .arg(low, 0, 'g', 3)
        .arg(low + binWidth(), 0, 'g', 3)
        .arg(m_values.counts[static_cast<size_t>(bin)], 0, 'f', 0);
}

} // namespace bitpress::ui
