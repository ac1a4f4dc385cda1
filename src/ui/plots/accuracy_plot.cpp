#include "ui/plots/accuracy_plot.h"

#include "engine/export/summary.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <algorithm>
#include <cmath>

namespace bitpress::ui {
namespace {

QString titleOf(const Metric* metric)
{
    if (!metric->changeTitle.empty()) {
        return translated(metric->changeTitle);
    }
    return AccuracyPlot::tr("%1: change from float").arg(translated(metric->title));
}

/// Points come at doubling counts, so they are spaced by the logarithm.
double positionOf(const PreviewPoint& point)
{
    return std::log2(static_cast<double>(point.calibrationSamples));
}

} // namespace

AccuracyPlot::AccuracyPlot(const Workspace& workspace, QWidget* parent)
    : Plot(parent), m_workspace(workspace)
{
    xAxis->setLabel(tr("calibration samples seen"));
    connect(&workspace.previews(), &Previews::previewChanged, this, &AccuracyPlot::refresh);
    connect(&workspace.jobs(), &Jobs::activityChanged, this, &AccuracyPlot::refresh);
    connect(&workspace, &Workspace::resultsChanged, this, &AccuracyPlot::refresh);
    refresh();
}

void AccuracyPlot::refresh()
{
    const std::vector<PreviewPoint>& points = m_workspace.previews().preview().points;
    if (points.empty()) {
        const Activity activity = m_workspace.jobs().activity();
        const bool measuring =
            activity == Activity::Calibrating || activity == Activity::Previewing;
        showHint(tr("Accuracy"), measuring ? tr("Measuring the first point…")
                                           : tr("Calibrate a model to watch its accuracy here."));
        return;
    }
    const Quality& latest = points.back().quality;
    QString caption =
        (m_workspace.wasTuned() ? tr("Before the export's tuning; simulated on %L1 samples")
                                : tr("Simulated on %L1 held-out samples; 95% intervals"))
            .arg(latest.samples);
    if (const int64_t fewer = points.front().quality.samples;
        fewer != latest.samples && !m_workspace.wasTuned()) {
        caption = tr("Simulated on %L1 of the held-out samples, the last point on %L2")
                      .arg(fewer)
                      .arg(latest.samples);
    }
    if (latest.change) {
        const Score& reference = latest.referenceScores.front();
        beginData(titleOf(reference.metric), caption);
        drawChange(reference);
    } else if (!latest.agreements.empty()) {
        const Metric* metric = latest.agreements.front().metric;
        beginData(tr("Agreement with the float model, and SQNR"), caption);
        yAxis->setLabel(tr("● %1, percent").arg(translated(metric->title)));
        yAxis2->setLabel(tr("◆ SQNR, dB"));
        yAxis2->setVisible(true);
        const auto agreementOf = [metric](const Quality& quality) {
            const auto found = std::ranges::find(quality.agreements, metric, &Score::metric);
            return inPercent(found != quality.agreements.end() ? found->estimate : Estimate());
        };
        drawSeries(yAxis, agreementOf, theme::blue);
        drawSeries(yAxis2, &Quality::sqnr, theme::orange);
    } else {
        beginData(tr("SQNR against the float model"), caption);
        yAxis->setLabel(tr("dB"));
        drawSeries(yAxis, &Quality::sqnr, theme::blue);
    }
    drawSampleAxis();
}

void AccuracyPlot::drawSeries(QCPAxis* axis, const Measure& measure, const QColor& colour)
{
    const bool second = axis == yAxis2;
    QCPGraph* graph = addGraph(xAxis, axis);
    graph->setPen(QPen(colour, 2));
    graph->setScatterStyle(
        {second ? QCPScatterStyle::ssDiamond : QCPScatterStyle::ssCircle, colour, colour, 7});
    auto* intervals = new QCPErrorBars(xAxis, axis);
    intervals->setDataPlottable(graph);
    intervals->setPen(QPen(theme::withAlpha(colour, 130), 1.5));

    std::optional<QCPRange> extent;
    for (const PreviewPoint& point : m_workspace.previews().preview().points) {
        const Estimate estimate = measure(point.quality);
        graph->addData(positionOf(point) + (second ? 0.08 : 0), estimate.value);
        intervals->addData(estimate.value - estimate.low, estimate.high - estimate.value);
        const QCPRange range(estimate.low, estimate.high);
        extent = extent ? extent->expanded(range) : range;
    }
    const double margin =
        std::max(extent->size() * 0.15, std::min(0.5, std::abs(extent->upper) * 0.02));
    axis->setRange(extent->lower - margin, extent->upper + margin);
}

void AccuracyPlot::drawChange(const Score& reference)
{
    const bool rises = reference.metric->higherIsBetter;
    const QString unit = reference.metric->isShare ? tr("points") : tr("percent");
    yAxis->setLabel(rises ? unit : tr("%1; lower is better").arg(unit));
    drawSeries(
        yAxis, [](const Quality& q) { return inPercent(q.change.value_or(Estimate())); },
        theme::blue);
    const auto& exported = m_workspace.exported();
    if (exported && !exported->outdated && exported->report.evaluation &&
        exported->report.evaluation->quality.change) {
        drawExportedFile(inPercent(*exported->report.evaluation->quality.change));
    }
    // The two labels go on the sides of their lines that face away from each other.
    const Figure score = formatScore(reference.metric, reference.estimate.value);
    drawLevel(0, tr("float, %1").arg(toQString(score)), theme::grey,
              rises ? Qt::AlignBottom : Qt::AlignTop);
    if (const std::optional<double> budget = m_workspace.recipe().maxDrop) {
        drawLevel(rises ? -*budget : *budget, tr("budget"), theme::vermilion,
                  rises ? Qt::AlignTop : Qt::AlignBottom);
    }
    yAxis->scaleRange(1.25);
}

void AccuracyPlot::drawLevel(double level, const QString& text, const QColor& colour,
                             Qt::Alignment side)
{
    auto* line = new QCPItemStraightLine(this);
    line->point1->setCoords(0, level);
    line->point2->setCoords(1, level);
    line->setPen(QPen(colour, 1.5, Qt::DashLine));
    QCPItemText* label = addLabel(text, Qt::AlignRight | side);
    label->position->setTypeX(QCPItemPosition::ptAxisRectRatio);
    label->position->setCoords(1, level);
    yAxis->setRange(yAxis->range().expanded(QCPRange(level, level)));
}

void AccuracyPlot::drawExportedFile(const Estimate& change)
{
    const double position = positionOf(m_workspace.previews().preview().points.back()) + 0.7;
    QCPGraph* graph = addGraph();
    graph->setScatterStyle({QCPScatterStyle::ssSquare, theme::green, theme::green, 8});
    graph->addData(position, change.value);
    auto* interval = new QCPErrorBars(xAxis, yAxis);
    interval->setDataPlottable(graph);
    interval->setPen(QPen(theme::green, 1.5));
    interval->addData(change.value - change.low, change.high - change.value);
    addLabel(tr("exported"), Qt::AlignRight | Qt::AlignBottom) // away from the levels' labels
        ->position->setCoords(position + 0.2, change.high);
    yAxis->setRange(yAxis->range().expanded(QCPRange(change.low, change.high)));
}

void AccuracyPlot::drawSampleAxis()
{
    const std::vector<PreviewPoint>& points = m_workspace.previews().preview().points;
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const PreviewPoint& point : points) {
        // The last count is rarely double the previous one, so drop a label that would overlap it.
        const double gap = positionOf(points.back()) - positionOf(point);
        const auto count = static_cast<qlonglong>(point.calibrationSamples);
        ticker->addTick(positionOf(point),
                        gap > 0 && gap < 0.7 ? QString() : QLocale().toString(count));
    }
    xAxis->setTicker(ticker);
    // Leaves room for the points to come, so that the axis does not jump with each.
    const double planned =
        std::log2(static_cast<double>(m_workspace.recipe().calibrationSamples()));
    const double last = m_workspace.previews().isCalibrated() ? positionOf(points.back()) : planned;
    xAxis->setRange(positionOf(points.front()) - 0.4, last + 0.9);
    if (points.back().quality.change) { // the levels' labels take the last quarter
        xAxis->scaleRange(1.33, xAxis->range().lower);
    }
}

QString AccuracyPlot::describeAt(QPointF pixel) const
{
    const double x = xAxis->pixelToCoord(pixel.x());
    const PreviewPoint& point = *std::ranges::min_element(
        m_workspace.previews().preview().points, {},
        [x](const PreviewPoint& p) { return std::abs(positionOf(p) - x); });
    QStringList lines{
        translated(msg("Calibrated on %1 samples, measured on %2",
                       "Calibrated on %1 sample, measured on %2", point.calibrationSamples)
                       .with(point.calibrationSamples, point.quality.samples))};
    for (const auto& [title, value] : summarize(point.quality)) {
        lines.append(tr("%1: %2").arg(translated(title), translated(value)));
    }
    return lines.join(u'\n');
}

} // namespace bitpress::ui
