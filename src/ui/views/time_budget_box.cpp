#include "ui/views/time_budget_box.h"

#include "engine/recipe/recipe.h"
#include "ui/text.h"

namespace bitpress::ui {

TimeBudgetBox::TimeBudgetBox(QWidget* parent) : QDoubleSpinBox(parent)
{
    setObjectName("timeBudget");
    setDecimals(1);
    setRange(0, largestTimeBudget);
    setSuffix(tr(" min"));
    setKeyboardTracking(false);
    setAccessibleName(tr("Time budget"));
    setToolTip(
        plainToolTip(tr("The most time that learning from the float model may take. "
                        "Calibration and verification come on top. 0 switches learning off.")));
}

} // namespace bitpress::ui
