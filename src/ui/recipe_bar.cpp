#include "ui/recipe_bar.h"

#include "ui/text.h"
#include "ui/views/goal_box.h"
#include "ui/views/time_budget_box.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>

namespace bitpress::ui {

RecipeBar::RecipeBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_goal(new GoalBox), m_budget(new QDoubleSpinBox),
      m_time(new TimeBudgetBox), m_format(new QComboBox)
{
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
        const BackendInfo& info = backend->info();
        m_format->addItem(translated(info.place.empty() ? info.title : info.place),
                          toQString(name));
        m_format->setItemData(m_format->count() - 1, translated(info.title), Qt::ToolTipRole);
    }
    m_format->setToolTip(tr("Where the exported model will run"));

    for (QComboBox* choice : std::initializer_list<QComboBox*>{m_goal, m_format}) {
        // Let these shrink, or a narrow window would push Export off the tool bar.
        choice->view()->setMinimumWidth(choice->sizeHint().width());
        choice->setMinimumWidth(fontMetrics().averageCharWidth() * 12);
    }

    // Their longest values are rare, and the room is needed for the names.
    for (QDoubleSpinBox* box : {m_budget, m_time}) {
        box->setFixedWidth(box->sizeHint().width() - (2 * fontMetrics().horizontalAdvance(u'0')));
    }

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 0, 0, 0);
    for (const auto& [text, choice] : std::initializer_list<std::pair<QString, QWidget*>>{
             {tr("Runs on"), m_format}, {tr("Goal"), m_goal}, {tr("May lose"), m_budget}}) {
        auto* label = new QLabel(text);
        label->setBuddy(choice);
        layout->addWidget(label);
        layout->addWidget(choice);
        if (choice == m_goal) {
            layout->addWidget(m_time);
        }
        layout->addSpacing(6);
    }
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);

    connect(m_goal, &GoalBox::chosen, this,
            [this](const Preset& preset) { m_workspace.applyPreset(preset.recipe); });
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
    m_goal->showRecipe(recipe);
    const QSignalBlocker quiet(m_budget);
    m_budget->setValue(recipe.maxDrop.value_or(m_budget->minimum()));
    const QSignalBlocker quietTime(m_time);
    m_time->setValue(recipe.timeBudget);
    m_time->setVisible(std::ranges::any_of(recipe.repairs, learns) ||
                       (m_workspace.plan() && m_workspace.plan()->prunesByImportance()));
    m_format->setCurrentIndex(m_format->findData(toQString(m_workspace.backend()->info().name)));
}

} // namespace bitpress::ui
