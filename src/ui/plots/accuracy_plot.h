#pragma once

#include "ui/plots/plot.h"
#include "ui/workspace.h"

namespace bitpress::ui {

/// The paired change from float in the task's main metric, against the calibration samples seen.
/// Where there is none, it shows how like the float model's the outputs are.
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
    /// To the right of the last point.
    void drawExportedFile(const Estimate& change);
    void drawSampleAxis();

    const Workspace& m_workspace;
};

} // namespace bitpress::ui
