#pragma once

#include "ui/workspace.h"

#include <QPlainTextEdit>

namespace bitpress::ui {

/// Every stage, note and error of the workspace, with its time.
class LogPanel : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit LogPanel(const Workspace& workspace, QWidget* parent = nullptr);

    void logError(const Error& error);

private:
    void log(const QString& text);

    QString m_stage;
};

} // namespace bitpress::ui
