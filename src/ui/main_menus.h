#pragma once

#include "ui/workspace.h"

class QAction;
class QDialog;
class QMenu;

namespace bitpress::ui {

class MainWindow;

/// The main window's menus and tool bar, and the dialogs that they open.
class MainMenus : public QObject {
    Q_OBJECT

public:
    MainMenus(Workspace& workspace, MainWindow& window);

    void chooseModelFile();
    void chooseModelFolder();

private:
    /// Returns the Open menu, for the tool bar.
    QMenu* createFileMenu();
    void createEditMenu();
    /// Returns the workflow's actions, for the tool bar.
    QList<QAction*> createWorkMenu();
    void createViewMenu();
    void createToolBar(QMenu* opening, const QList<QAction*>& steps);
    void enableWhen(const QList<QAction*>& actions, const std::function<bool()>& condition);
    void listRecent(QMenu& menu);
    void listOtherModels(QMenu& menu);

    void chooseHubName();
    void chooseProject(bool toSave);
    void chooseRecipe(bool toSave);
    /// `next` runs once samples have been chosen.
    void chooseSamples(const std::function<void()>& next = {});
    void withSamples(const std::function<void()>& next);
    static void showDialog(QDialog* dialog);

    Workspace& m_workspace;
    MainWindow* m_window;
};

} // namespace bitpress::ui
