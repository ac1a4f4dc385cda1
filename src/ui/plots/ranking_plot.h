#pragma once

#include "ui/plots/plot.h"
#include "ui/workspace.h"

namespace bitpress::ui {

/// The error that each layer alone causes, the worst first. Clicking a bar selects its module.
class RankingPlot : public Plot {
    Q_OBJECT

public:
    explicit RankingPlot(Workspace& workspace, QWidget* parent = nullptr);

protected:
    QString describeAt(QPointF pixel) const override;

private:
    void refresh();
    const Sensitivity* layerAt(QPointF pixel) const;

    Workspace& m_workspace;
};

} // namespace bitpress::ui
