#pragma once

#include <QDoubleSpinBox>

namespace bitpress::ui {

/// Edits `Recipe::timeBudget`.
class TimeBudgetBox : public QDoubleSpinBox {
    Q_OBJECT

public:
    explicit TimeBudgetBox(QWidget* parent = nullptr);
};

} // namespace bitpress::ui
