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
    void recentChosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* createHubRow();

    Workspace& m_workspace;
    QLabel* m_recentTitle;
    QListWidget* m_recent;
};

} // namespace bitpress::ui
