#include "ui/views/goal_box.h"

#include "ui/text.h"

#include <QMenu>

namespace bitpress::ui {

GoalBox::GoalBox(QWidget* parent) : QComboBox(parent), m_schemes(new QMenu(this))
{
    setObjectName("preset");
    setPlaceholderText(tr("Custom"));
    m_schemes->setToolTipsVisible(true);
    for (const Preset& preset : presets()) {
        if (!preset.isGoal) {
            m_schemes->addAction(translated(preset.title), this, [&] { emit chosen(preset); })
                ->setToolTip(translated(preset.purpose));
        }
    }
    showPreset(nullptr);
    connect(this, &QComboBox::activated, this, [this](int row) {
        if (const QString name = itemData(row).toString(); !name.isEmpty()) {
            emit chosen(presetNamed(name.toStdString()));
        } else {
            showPreset(m_shown);
            m_schemes->popup(mapToGlobal(rect().bottomLeft()));
        }
    });
}

void GoalBox::showRecipe(const Recipe& recipe)
{
    const auto match = std::ranges::find_if(presets(), [&](const Preset& preset) {
        const Scheme scheme = preset.recipe.targets.front().scheme;
        return preset.recipe.tune == recipe.tune && recipe.raised.empty() &&
               preset.recipe.reduceRange == recipe.reduceRange &&
               preset.recipe.repairs == recipe.repairs && preset.recipe.layout == recipe.layout &&
               std::ranges::all_of(recipe.targets, [scheme](const Target& target) {
                   return target.scheme == scheme;
               });
    });
    showPreset(match == presets().end() ? nullptr : &*match);
}

void GoalBox::showPreset(const Preset* preset)
{
    m_shown = preset;
    clear();
    for (const Preset& listed : presets()) {
        if (listed.isGoal || &listed == preset) {
            addItem(translated(listed.title), toQString(listed.name));
            setItemData(count() - 1, translated(listed.purpose), Qt::ToolTipRole);
        }
    }
    insertSeparator(count());
    addItem(tr("By scheme…"));
    setCurrentIndex(preset != nullptr ? findData(toQString(preset->name)) : -1);
    setToolTip(preset != nullptr ? translated(preset->purpose) : tr("What the export aims for"));
}

} // namespace bitpress::ui
