#pragma once

#include "ui/workspace.h"

#include <QMainWindow>

namespace bitpress::ui {

class CheckpointPanel;
class CompareWindow;
class ProjectKeeper;
class RunsPanel;

/// Assembles the panels around a workspace, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

    /// `source` is a project, a model or a bundle.
    void open(const QString& source);
    /// Opens the compare window, filled in with the open model, its runs and its samples.
    void showComparison();
    /// Restores the default dock layout.
    void resetLayout();
    const QList<QDockWidget*>& docks() const { return m_docks; }
    ProjectKeeper& keeper() const { return *m_keeper; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum Dock { BrowserDock, LayerDock, ResultsDock, RunsDock, LogDock };

    void addDock(const char* name, const QString& title, QWidget* panel);
    void createPanels();
    void showModelOrStart();
    void showTitle();
    void saveLayout();

    Workspace& m_workspace;
    ProjectKeeper* m_keeper;
    CheckpointPanel* m_checkpoints;
    RunsPanel* m_runs;
    CompareWindow* m_compare = nullptr;
    /// In the order of Dock.
    QList<QDockWidget*> m_docks;
    bool m_showsModel = false;
};

} // namespace bitpress::ui
