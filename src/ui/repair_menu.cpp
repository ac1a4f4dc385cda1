#include "ui/repair_menu.h"

#include "ui/text.h"

namespace bitpress::ui {

RepairMenu::RepairMenu(Workspace& workspace, QWidget* parent) : QMenu(tr("&Repairs"), parent)
{
    setToolTipsVisible(true);
    for (const auto& [name, repair] : algorithms()) {
        const QString title = translated(repair->info().title);
        QAction* action = addAction(isSlow(repair) ? tr("%1 (slow)").arg(title) : title);
        action->setObjectName(toQString(name));
        action->setToolTip(translated(repair->info().purpose));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [&workspace, which = repair](bool wanted) {
            Recipe recipe = workspace.recipe();
            recipe.repairs.erase(which);
            if (wanted) {
                recipe.repairs.insert(which);
            }
            workspace.setRecipe(recipe);
        });
        connect(&workspace, &Workspace::planChanged, action, [&workspace, action, which = repair] {
            action->setChecked(workspace.recipe().repairs.contains(which));
        });
    }
    addSeparator();
    QAction* tune = addAction(tr("Tune to the budget"));
    tune->setObjectName("tune");
    tune->setToolTip(tr("Lets the export add repairs, and raise the layers that hurt"));
    tune->setCheckable(true);
    connect(tune, &QAction::triggered, this, [&workspace](bool wanted) {
        Recipe recipe = workspace.recipe();
        recipe.tune = wanted;
        workspace.setRecipe(recipe);
    });
    connect(&workspace, &Workspace::planChanged, tune,
            [&workspace, tune] { tune->setChecked(workspace.recipe().tune); });
}

} // namespace bitpress::ui
