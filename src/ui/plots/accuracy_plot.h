#pragma once

#include "ui/plots/plot.h"
#include "ui/workspace.h"

namespace bitpress::ui {

/// The paired change from float in the task's main metric, against the calibration samples seen.
/// Without such a metric, it plots the outputs' similarity to the float model's.
class AccuracyPlot : public Plot {
    Q_OBJECT

public:
    explicit AccuracyPlot(const Workspace& workspace, QWidget* parent = nullptr);

protected:
    QString describeAt(QPointF pixel) const override;

private:
    using Measure = std::function<Estimate(const Quality&)>;

    void refresh();
    void drawSeries(QCPAxis* axis, const Measure& measure, const QColor& colour);
    void drawChange(const Score& reference);
    void drawLevel(double level, const QString& text, const QColor& colour, Qt::Alignment side);
    /// Draws the exported file's result to the right of the last point.
    void drawExportedFile(const Estimate& change);
    void drawSampleAxis();

    const Workspace& m_workspace;
};

} // namespace bitpress::ui
