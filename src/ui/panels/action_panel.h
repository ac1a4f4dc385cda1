#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QComboBox;

namespace bitpress::ui {

class ActionPlot;

/// A policy's actions and their errors: from the exported file if up to date, else simulated.
class ActionPanel : public QWidget {
    Q_OBJECT

public:
    explicit ActionPanel(const Workspace& workspace, QWidget* parent = nullptr);

    /// Whether the open model is known to be a policy.
    bool applies() const;

private:
    /// Null if nothing has been measured.
    const Quality* quality() const;
    void refresh();
    void draw();

    const Workspace& m_workspace;
    QComboBox* m_key;
    QComboBox* m_view;
    ActionPlot* m_plot;
};

} // namespace bitpress::ui
