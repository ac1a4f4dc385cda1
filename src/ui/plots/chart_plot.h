#pragma once

#include "engine/reports/grid.h"
#include "ui/plots/plot.h"

namespace bitpress::ui {

/// Draws one of the engine's charts, as the reports do.
class ChartPlot : public Plot {
    Q_OBJECT

public:
    explicit ChartPlot(QWidget* parent = nullptr);

    void showChart(const Chart& chart);

protected:
    QString describeAt(QPointF pixel) const override;

private:
    void addSeries(const Series& series);

    Chart m_chart;
};

} // namespace bitpress::ui
