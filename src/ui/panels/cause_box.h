#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace bitpress::ui {

/// What the diagnosis says of the selected layer, and its fix. Hidden while it says nothing.
class CauseBox : public QWidget {
    Q_OBJECT

public:
    explicit CauseBox(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();

    Workspace& m_workspace;
    QLabel* m_text;
    QPushButton* m_fix;
};

} // namespace bitpress::ui
