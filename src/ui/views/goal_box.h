#pragma once

#include "engine/recipe/presets.h"

#include <QComboBox>

class QMenu;

namespace bitpress::ui {

/// Lists the presets that name a goal. Its last entry opens a menu of those that name a scheme.
class GoalBox : public QComboBox {
    Q_OBJECT

public:
    explicit GoalBox(QWidget* parent = nullptr);

    /// Shows the preset that `recipe` equals, or that there is none.
    void showRecipe(const Recipe& recipe);

signals:
    void chosen(const Preset& preset);

private:
    void showPreset(const Preset* preset);

    QMenu* m_schemes;
    const Preset* m_shown = nullptr;
};

} // namespace bitpress::ui
