#pragma once

#include "ui/plots/plot.h"
#include "ui/work/jobs.h"

namespace bitpress::ui {

/// The held-out loss while a model learns, with a line for each method.
class LearningPlot : public Plot {
    Q_OBJECT

public:
    explicit LearningPlot(Jobs& jobs, QWidget* parent = nullptr);

protected:
    QString describeAt(QPointF pixel) const override;

private:
    void refresh();

    const Jobs& m_jobs;
};

} // namespace bitpress::ui
