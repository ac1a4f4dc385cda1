#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QComboBox;
class QSpinBox;
class QToolButton;

namespace bitpress::ui {

/// The scheme and the pruning of the selected module and everything below it.
class TargetEditor : public QWidget {
    Q_OBJECT

public:
    explicit TargetEditor(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();
    void applyPruning();

    Workspace& m_workspace;
    QToolButton* m_unfold;
    QWidget* m_choices;
    QComboBox* m_scheme;
    QComboBox* m_pruning;
    QSpinBox* m_amount;
};

} // namespace bitpress::ui
