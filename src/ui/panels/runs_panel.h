#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QToolBar;

namespace bitpress::ui {

class GridView;

/// The project's runs with their results, and what can be done with them.
class RunsPanel : public QWidget {
    Q_OBJECT

public:
    explicit RunsPanel(Workspace& workspace, QWidget* parent = nullptr);

    /// The selected runs' bundles if several are selected, or else all.
    std::vector<fs::path> bundlesToCompare() const;

private:
    void addCommand(const char* name, const QString& title, const QString& purpose,
                    const QKeySequence& keys, const std::function<void(int run)>& act);
    void rename(int run);
    void refresh();

    Workspace& m_workspace;
    GridView* m_table;
    QToolBar* m_commands;
    QAction* m_start;
};

} // namespace bitpress::ui
