#include "ui/plots/learning_plot.h"

#include "ui/text.h"
#include "ui/theme.h"

namespace bitpress::ui {
namespace {

QString lossText(double loss)
{
    return QLocale().toString(loss, 'g', 3);
}

} // namespace

LearningPlot::LearningPlot(Jobs& jobs, QWidget* parent) : Plot(parent), m_jobs(jobs)
{
    setObjectName("learningPlot");
    connect(&jobs, &Jobs::learningChanged, this, &LearningPlot::refresh);
    refresh();
}

void LearningPlot::refresh()
{
    const std::vector<LearningPoint>& points = m_jobs.learning();
    if (points.empty()) {
        showHint(tr("Held-out loss"), tr("It appears here while the model learns."));
        return;
    }
    const LearningPoint& best = *std::ranges::min_element(points, {}, &LearningPoint::loss);
    beginData(tr("Held-out loss"), tr("From %1 to %2, on samples that are not learned from")
                                       .arg(lossText(points.front().loss), lossText(best.loss)));
    const double top = std::ranges::max(points, {}, &LearningPoint::loss).loss;
    xAxis->setLabel(tr("percent of the learning"));
    xAxis->setRange(-3, 103);
    yAxis->setLabel(tr("points, estimated"));
    yAxis->setRange(0, std::max(top * 1.15, 1e-9));

    QString method;
    for (const LearningPoint& point : points) {
        if (point.progress == 1) { // only repeats the best
            continue;
        }
        if (std::exchange(method, translated(point.method)) != translated(point.method)) {
            const QColor colour = graphCount() % 2 == 0 ? theme::blue : theme::orange;
            addGraph()->setPen(QPen(colour, 1.5));
            graph()->setScatterStyle({QCPScatterStyle::ssDisc, colour, 5});
            QCPItemText* label = addLabel(method, Qt::AlignLeft | Qt::AlignBottom);
            label->setColor(colour);
            label->position->setCoords(100 * point.progress, 0);
        }
        graph()->addData(100 * point.progress, point.loss);
    }
    addGraph()->setScatterStyle(
        {QCPScatterStyle::ssCircle, QPen(theme::green, 2), Qt::NoBrush, 12});
    graph()->addData(100 * best.progress, best.loss);
}

QString LearningPlot::describeAt(QPointF pixel) const
{
    const std::vector<LearningPoint>& points = m_jobs.learning();
    const auto nearest = std::ranges::min_element(points, {}, [&](const LearningPoint& point) {
        return std::abs(xAxis->coordToPixel(100 * point.progress) - pixel.x());
    });
    return nearest == points.end() ? QString()
                                   : translated(nearest->method) + u'\n' + lossText(nearest->loss);
}

} // namespace bitpress::ui
