#include "ui/plots/pareto_plot.h"

#include "ui/text.h"
#include "ui/theme.h"

namespace bitpress::ui {
namespace {

constexpr double pickingReach = 12;
constexpr double bytesInMegabyte = 1e6;

QPointF placeOf(const Candidate& candidate)
{
    return {candidate.speedup ? 100 / *candidate.speedup
                              : static_cast<double>(candidate.sizeBytes) / bytesInMegabyte,
            candidate.loss.amount.value};
}

} // namespace

ParetoPlot::ParetoPlot(Workspace& workspace, QWidget* parent) : Plot(parent), m_workspace(workspace)
{
    connect(&workspace.analysis(), &Analysis::searchChanged, this, &ParetoPlot::refresh);
    connect(&workspace, &Workspace::planChanged, this, &ParetoPlot::refresh);
    connect(this, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        if (const Candidate* candidate = candidateAt(event->position())) {
            m_workspace.setRecipe(candidate->recipe);
        }
    });
    connect(this, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        setCursor(candidateAt(event->position()) != nullptr ? Qt::PointingHandCursor
                                                            : Qt::ArrowCursor);
    });
    refresh();
}

void ParetoPlot::refresh()
{
    const std::optional<SearchResult>& search = m_workspace.analysis().searchResult();
    if (!search || search->candidates.all.empty()) {
        showHint(tr("Candidates"), tr("Each appears here as soon as it is measured."));
        return;
    }
    const Candidates& found = search->candidates;
    beginData(tr("Candidates"),
              tr("On %L1 samples. Click one to take its recipe.").arg(found.samples));
    const auto addPoints = [this](const QCPScatterStyle& style) {
        QCPGraph* graph = addGraph();
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle(style);
        return graph;
    };
    QCPGraph* beaten = addPoints({QCPScatterStyle::ssCircle, theme::grey, 6});
    QCPGraph* front = addPoints({QCPScatterStyle::ssDisc, theme::blue, 7});
    QCPGraph* best = addPoints({QCPScatterStyle::ssDisc, theme::green, 10});
    QCPGraph* loaded =
        addPoints({QCPScatterStyle::ssCircle, QPen(theme::orange, 2), Qt::NoBrush, 16});
    front->setLineStyle(QCPGraph::lsStepLeft);
    front->setPen(QPen(theme::blue, 1.5));
    for (const Candidate& candidate : found.all) {
        const auto [x, y] = placeOf(candidate);
        (found.isOnFront(candidate) ? front : beaten)->addData(x, y);
        if (&candidate == found.best()) {
            best->addData(x, y);
        }
        if (candidate.recipe == m_workspace.recipe()) {
            loaded->addData(x, y);
        }
    }
    xAxis->setLabel(found.goal.kind == Goal::Kind::Fastest
                        ? tr("time, percent of the float model's")
                        : tr("size, MB"));
    yAxis->setLabel(translated(found.all.front().loss.measure->title));
    drawBudget(found);
}

void ParetoPlot::drawBudget(const Candidates& found)
{
    const Goal& goal = found.goal;
    const bool limitsSize = goal.kind == Goal::Kind::MostAccurate;
    const double limit =
        limitsSize ? static_cast<double>(goal.mostBytes) / bytesInMegabyte : goal.mostLoss;
    const QPointF first = placeOf(found.all.front());
    QCPRange across(first.x() * 0.9, first.x());
    QCPRange up(0, limitsSize ? 0.1 : std::max(limit, 0.1));
    across.expand(limitsSize ? limit : first.x());
    for (int i = 0; i < graphCount(); ++i) {
        for (const QCPGraphData& point : *graph(i)->data()) {
            across.expand(point.key);
            up.expand(point.value);
        }
    }
    xAxis->setRange(across.center(), across.size() * 1.15, Qt::AlignCenter);
    yAxis->setRange(up.center(), up.size() * 1.3, Qt::AlignCenter);

    auto* line = new QCPItemStraightLine(this);
    line->setPen(QPen(theme::vermilion, 1, Qt::DashLine));
    line->point1->setCoords(limitsSize ? QPointF(limit, 0) : QPointF(0, limit));
    line->point2->setCoords(limitsSize ? QPointF(limit, 1) : QPointF(1, limit));
    addLabel(tr("budget"), Qt::AlignRight | (limitsSize ? Qt::AlignTop : Qt::AlignBottom))
        ->position->setCoords(limitsSize ? QPointF(limit, yAxis->range().upper)
                                         : QPointF(xAxis->range().upper, limit));
}

QPointF ParetoPlot::pixelOf(const Candidate& candidate) const
{
    const auto [x, y] = placeOf(candidate);
    return {xAxis->coordToPixel(x), yAxis->coordToPixel(y)};
}

const Candidate* ParetoPlot::candidateAt(QPointF pixel) const
{
    const Candidate* nearest = nullptr;
    double least = pickingReach;
    if (const std::optional<SearchResult>& search = m_workspace.analysis().searchResult()) {
        for (const Candidate& candidate : search->candidates.all) {
            if (const double distance = QLineF(pixel, pixelOf(candidate)).length();
                distance <= least) {
                least = distance;
                nearest = &candidate;
            }
        }
    }
    return nearest;
}

QString ParetoPlot::describeAt(QPointF pixel) const
{
    const Candidate* candidate = candidateAt(pixel);
    const std::optional<SearchResult>& search = m_workspace.analysis().searchResult();
    return candidate == nullptr || !search ? QString()
                                           : translated(search->candidates.summaryOf(*candidate)) +
                                                 u'\n' + translated(candidate->description);
}

} // namespace bitpress::ui
