#pragma once

#include "ui/workspace.h"

#include <QWidget>

namespace bitpress::ui {

/// The live plots and the summary, side by side, below the banner for job errors.
class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ResultsPanel(Workspace& workspace, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {900, 250}; }
};

} // namespace bitpress::ui
