#include "ui/recipe_bar.h"

#include "engine/recipe/presets.h"
#include "ui/text.h"
#include "ui/views/time_budget_box.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>

namespace bitpress::ui {

RecipeBar::RecipeBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_preset(new QComboBox),
      m_budget(new QDoubleSpinBox), m_time(new TimeBudgetBox), m_format(new QComboBox)
{
    m_preset->setObjectName("preset");
    m_preset->setPlaceholderText(tr("Custom"));
    for (const Preset& preset : presets()) {
        m_preset->addItem(translated(preset.title));
        m_preset->setItemData(m_preset->count() - 1, translated(preset.purpose), Qt::ToolTipRole);
    }
    constexpr double step = 0.25;
    m_budget->setObjectName("budget");
    m_budget->setRange(-step, largestBudget); // the minimum stands for no limit
    m_budget->setSingleStep(step);
    m_budget->setSpecialValueText(tr("no limit"));
    m_budget->setSuffix(tr(" points"));
    m_budget->setKeyboardTracking(false);
    m_budget->setToolTip(plainToolTip(
        tr("The most accuracy that the export may lose: points of the task's metric, or "
           "percent of perplexity or action error. Step below zero for no limit.")));
    m_format->setObjectName("format");
    for (const auto& [name, backend] : backends()) {
        m_format->addItem(translated(backend->info().title), toQString(name));
    }
    m_format->setToolTip(tr("Where the exported model will run"));

    for (QComboBox* choice : {m_preset, m_format}) {
        // Let these shrink, or a narrow window would push Export off the tool bar.
        choice->view()->setMinimumWidth(choice->sizeHint().width());
        choice->setMinimumWidth(fontMetrics().averageCharWidth() * 12);
    }

    // Their longest values are rare, and the room is needed for the preset's name.
    for (QDoubleSpinBox* box : {m_budget, m_time}) {
        box->setFixedWidth(box->sizeHint().width() - (2 * fontMetrics().horizontalAdvance(u'0')));
    }

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 0, 0, 0);
    for (const auto& [text, choice] : std::initializer_list<std::pair<QString, QWidget*>>{
             {tr("Preset"), m_preset}, {tr("Budget"), m_budget}, {tr("Deploy to"), m_format}}) {
        auto* label = new QLabel(text);
        label->setBuddy(choice);
        layout->addWidget(label);
        layout->addWidget(choice);
        if (choice == m_budget) {
            layout->addWidget(m_time);
        }
        layout->addSpacing(6);
    }
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);

    connect(m_preset, &QComboBox::activated, this,
            [this](int index) { m_workspace.applyPreset(presets().at(index).recipe); });
    connect(m_budget, &QDoubleSpinBox::valueChanged, this, [this](double points) {
        Recipe recipe = m_workspace.recipe();
        recipe.maxDrop = points < 0 ? std::nullopt : std::optional(points);
        m_workspace.setRecipe(recipe);
    });
    connect(m_time, &QDoubleSpinBox::valueChanged, this, [this](double minutes) {
        Recipe recipe = m_workspace.recipe();
        recipe.timeBudget = minutes;
        m_workspace.setRecipe(recipe);
    });
    connect(m_format, &QComboBox::activated, this,
            [this](int index) { m_workspace.setBackend(backends().at(index).second); });
    connect(&workspace, &Workspace::planChanged, this, &RecipeBar::refresh);
    refresh();
}

void RecipeBar::refresh()
{
    setEnabled(m_workspace.sourceModel() != nullptr);
    const Recipe& recipe = m_workspace.recipe();
    const auto match = std::ranges::find_if(presets(), [&](const Preset& preset) {
        const Scheme scheme = preset.recipe.targets.front().scheme;
        return preset.recipe.tune == recipe.tune && recipe.raised.empty() &&
               preset.recipe.reduceRange == recipe.reduceRange &&
               preset.recipe.repairs == recipe.repairs && preset.recipe.layout == recipe.layout &&
               std::ranges::all_of(recipe.targets, [scheme](const Target& target) {
                   return target.scheme == scheme;
               });
    });
    m_preset->setCurrentIndex(
        match == presets().end() ? -1 : static_cast<int>(match - presets().begin()));
    m_preset->setToolTip(m_preset->currentData(Qt::ToolTipRole).toString());
    const QSignalBlocker quiet(m_budget);
    m_budget->setValue(recipe.maxDrop.value_or(m_budget->minimum()));
    const QSignalBlocker quietTime(m_time);
    m_time->setValue(recipe.timeBudget);
    m_time->setVisible(std::ranges::any_of(recipe.repairs, learns) ||
                       (m_workspace.plan() && m_workspace.plan()->prunesByImportance()));
    m_format->setCurrentIndex(m_format->findData(toQString(m_workspace.backend()->info().name)));
}

} // namespace bitpress::ui
