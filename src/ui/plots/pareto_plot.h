#pragma once

#include "ui/plots/plot.h"
#include "ui/workspace.h"

namespace bitpress::ui {

/// A search's candidates, with the Pareto front and the budget. Clicking one loads its recipe.
class ParetoPlot : public Plot {
    Q_OBJECT

public:
    explicit ParetoPlot(Workspace& workspace, QWidget* parent = nullptr);

    QPointF pixelOf(const Candidate& candidate) const;

protected:
    QString describeAt(QPointF pixel) const override;

private:
    void refresh();
    void drawBudget(const Candidates& found);
    const Candidate* candidateAt(QPointF pixel) const;

    Workspace& m_workspace;
};

} // namespace bitpress::ui
