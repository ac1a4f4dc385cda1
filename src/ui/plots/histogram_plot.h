#pragma once

#include "engine/quantization/observers.h"
#include "ui/plots/plot.h"

namespace bitpress::ui {

/// A histogram with a logarithmic count axis, so that the outliers that set a range are visible.
class HistogramPlot : public Plot {
    Q_OBJECT

public:
    explicit HistogramPlot(QWidget* parent = nullptr);

    using Plot::showHint;
    /// Values outside `kept` are drawn as clipped.
    void showValues(const QString& title, const QString& caption, const BinnedValues& values,
                    const std::optional<Range>& kept = {});

protected:
    QString describeAt(QPointF pixel) const override;

private:
    double binWidth() const;

    BinnedValues m_values;
};

} // namespace bitpress::ui
