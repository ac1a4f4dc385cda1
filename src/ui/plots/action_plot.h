#pragma once

#include "engine/metrics/actions.h"
#include "ui/plots/plot.h"

namespace bitpress::ui {

/// Plots one of a policy's action keys, in physical units.
class ActionPlot : public Plot {
    Q_OBJECT

public:
    explicit ActionPlot(QWidget* parent = nullptr);

    void showNothing();
    /// `origin` says where the figures come from.
    void showTrajectory(const ActionQuality& action, const Trajectory& trajectory,
                        const QString& origin);
    void showErrorByStep(const ActionQuality& action, const QString& origin);
    void showErrorByDimension(const ActionQuality& action, const QString& origin);

protected:
    QString describeAt(QPointF pixel) const override;

private:
    void begin(const QString& title, const QString& caption, const QString& xLabel);
    /// The first value is drawn at x = 1.
    QCPGraph* addLine(const QString& name, const QPen& pen, const std::vector<double>& values);
    void finish(bool fromZero);

    /// What the tooltip lists: each series, with its values from x = 1 on.
    std::vector<std::pair<QString, std::vector<double>>> m_series;
};

} // namespace bitpress::ui
