#pragma once

#include "ui/plots/plot.h"
#include "ui/workspace.h"

namespace bitpress::ui {

/// A bar for each layer, in the order they run. Clicking one selects its module.
class LayerErrorPlot : public Plot {
    Q_OBJECT

public:
    explicit LayerErrorPlot(Workspace& workspace, QWidget* parent = nullptr);

protected:
    QString describeAt(QPointF pixel) const override;

private:
    void refresh();
    const LayerError* layerAt(double x) const;

    Workspace& m_workspace;
};

} // namespace bitpress::ui
