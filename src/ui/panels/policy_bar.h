#pragma once

#include "ui/workspace.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QPushButton;

namespace bitpress::ui {

/// Shows a training run's observation and action spaces, chooses among its checkpoints, and builds
/// its policy. Visible only while the open source is a training run.
class PolicyBar : public QFrame {
    Q_OBJECT

public:
    explicit PolicyBar(Workspace& workspace, QWidget* parent = nullptr);

private:
    void showSource();
    QString chosenCheckpoint() const;

    Workspace& m_workspace;
    QComboBox* m_checkpoints;
    QPushButton* m_build;
    QLabel* m_observations;
    QLabel* m_actions;
};

} // namespace bitpress::ui
