#pragma once

#include "ui/workspace.h"

#include <QFrame>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace bitpress::ui {

/// Shows an error with its remedy, inside the panel that it concerns.
class ErrorBanner : public QFrame {
    Q_OBJECT

public:
    explicit ErrorBanner(QWidget* parent = nullptr);
    /// Shows the workspace's errors that belong to `area`.
    ErrorBanner(const Workspace& workspace, ErrorArea area, QWidget* parent = nullptr);

    void showError(const Error& error);

private:
    QLabel* m_cause;
    QLabel* m_remedy;
    /// Opens the setting that the remedy points to.
    QPushButton* m_remedyButton;
    QAction* m_remedyAction = nullptr;
    QPushButton* m_detailButton;
    QPlainTextEdit* m_detail;
};

} // namespace bitpress::ui
