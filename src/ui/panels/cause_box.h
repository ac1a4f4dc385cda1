#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace bitpress::ui {

/// The diagnosis of the selected layer, and its fix. Hidden if there is none.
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
