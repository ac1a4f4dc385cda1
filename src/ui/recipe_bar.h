#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QComboBox;

namespace bitpress::ui {

/// The toolbar's two choices: the preset, and where the model will run.
class RecipeBar : public QWidget {
    Q_OBJECT

public:
    explicit RecipeBar(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();

    Workspace& m_workspace;
    QComboBox* m_preset;
    QComboBox* m_format;
};

} // namespace bitpress::ui
