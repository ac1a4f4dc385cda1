#pragma once

#include "ui/plots/plot.h"
#include "ui/workspace.h"

namespace bitpress::ui {

/// The task's main metric against the calibration samples seen, beside the float model's. Where
/// there is none, it shows how like the float model's the outputs are.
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
    void drawFloatLine(double level, bool isPercent);
    void drawSampleAxis();

    const Workspace& m_workspace;
};

} // namespace bitpress::ui
