#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;

namespace bitpress::ui {

/// The toolbar's choices: the preset, its budget, and where the model will run.
class RecipeBar : public QWidget {
    Q_OBJECT

public:
    explicit RecipeBar(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();

    Workspace& m_workspace;
    QComboBox* m_preset;
    QDoubleSpinBox* m_budget;
    QDoubleSpinBox* m_time;
    QComboBox* m_format;
};

} // namespace bitpress::ui
