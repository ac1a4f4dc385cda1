#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace bitpress::ui {

/// What is running, how far it is and how long it will take, with Stop.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(Workspace& workspace, QWidget* parent = nullptr);

private:
    void showActivity();
    void showProgress(const Progress& progress);

    Workspace& m_workspace;
    QProgressBar* m_bar;
    QLabel* m_text;
    QPushButton* m_stop;
};

} // namespace bitpress::ui
