#pragma once

#include "ui/workspace.h"

#include <QMainWindow>

namespace bitpress::ui {

class CheckpointPanel;

/// Assembles the panels around a workspace, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void createPanels();
    void createActions();
    QDockWidget* addDock(const char* name, const QString& title, QWidget* panel,
                         Qt::DockWidgetArea area);

    void chooseModelFile();
    void chooseModelFolder();
    void chooseHubName();
    void chooseRecipe(bool toSave);
    /// `next` runs once samples have been chosen.
    void chooseSamples(const std::function<void()>& next = {});
    void withSamples(const std::function<void()>& next);
    void askForConsent(const Error& reason, const std::function<void()>& goOn);
    void showDialog(QDialog* dialog);

    Workspace& m_workspace;
    CheckpointPanel* m_checkpoints;
};

} // namespace bitpress::ui
