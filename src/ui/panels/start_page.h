#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace bitpress::ui {

/// The first screen: the ways to open a model.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(Workspace& workspace, QWidget* parent = nullptr);

signals:
    void fileRequested();
    void folderRequested();

private:
    QLayout* createHubRow();
    void remember(const QString& source);
    void showRecent();

    Workspace& m_workspace;
    QLabel* m_recentTitle;
    QListWidget* m_recent;
};

} // namespace bitpress::ui
