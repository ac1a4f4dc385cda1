#pragma once

#include "ui/workspace.h"

#include <QFrame>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace bitpress::ui {

/// Shows the workspace's errors of one area, with the remedy, inside the panel they concern.
class ErrorBanner : public QFrame {
    Q_OBJECT

public:
    ErrorBanner(const Workspace& workspace, Workspace::Area area, QWidget* parent = nullptr);

private:
    void showError(const Error& error);

    QLabel* m_cause;
    QLabel* m_remedy;
    QPushButton* m_detailButton;
    QPlainTextEdit* m_detail;
};

} // namespace bitpress::ui
