#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;

namespace bitpress::ui {

class GoalBox;

/// The toolbar's choices: where the model will run, the goal, and what may be lost.
class RecipeBar : public QWidget {
    Q_OBJECT

public:
    explicit RecipeBar(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();

    Workspace& m_workspace;
    GoalBox* m_goal;
    QDoubleSpinBox* m_budget;
    QDoubleSpinBox* m_time;
    QComboBox* m_format;
};

} // namespace bitpress::ui
