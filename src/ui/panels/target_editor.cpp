#include "ui/panels/target_editor.h"

#include "ui/text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QSettings>
#include <QSpinBox>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace bitpress::ui {
namespace {

using Method = PruningStep::Method;

constexpr QLatin1StringView unfoldedKey("showSchemes");

/// The pruning steps for each entry of the combo box, without the amount.
const std::vector<std::vector<PruningStep>> prunings{{},
                                                     {{Method::Importance}},
                                                     {{.onlyRemovable = true}},
                                                     {{Method::Structured}},
                                                     {{Method::Magnitude}},
                                                     {{Method::TwoOfFour}}};

} // namespace

TargetEditor::TargetEditor(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_unfold(new QToolButton), m_choices(new QWidget),
      m_scheme(new QComboBox), m_pruning(new QComboBox), m_amount(new QSpinBox)
{
    m_scheme->setObjectName("scheme");
    m_scheme->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_scheme->setPlaceholderText(tr("Several schemes"));
    m_scheme->setToolTip(tr("The scheme of the selected module and everything below it"));
    m_pruning->setObjectName("pruning");
    m_pruning->setPlaceholderText(tr("Several prunings"));
    m_pruning->setToolTip(plainToolTip(
        tr("Pruning by importance removes a share of the multiplications, and learns from "
           "the samples to make up for it. The other methods cost much accuracy.")));
    m_pruning->addItems({tr("No pruning"), tr("Prune by importance"), tr("Prune inner channels"),
                         tr("Prune all channels"), tr("Zero small weights"), tr("2:4 sparsity")});
    m_amount->setObjectName("pruningAmount");
    m_amount->setRange(1, 99);
    m_amount->setValue(30);
    m_amount->setSuffix(tr("%"));
    m_amount->setKeyboardTracking(false);
    m_scheme->setAccessibleName(tr("Scheme"));
    m_pruning->setAccessibleName(tr("Pruning"));
    explain(m_amount, tr("Share to prune"), tr("Begin with little, and watch the accuracy"));

    m_unfold->setObjectName("showSchemes");
    m_unfold->setText(tr("Schemes"));
    m_unfold->setToolTip(tr("Choose the scheme and the pruning of the selected module yourself"));
    m_unfold->setCheckable(true);
    m_unfold->setChecked(QSettings().value(unfoldedKey).toBool());

    auto* choices = new QHBoxLayout(m_choices);
    auto* layout = new QHBoxLayout(this);
    for (QHBoxLayout* row : {choices, layout}) {
        row->setContentsMargins(0, 0, 0, 0);
        row->setSpacing(4);
    }
    choices->addWidget(m_scheme);
    choices->addWidget(m_pruning);
    choices->addWidget(m_amount);
    layout->addWidget(m_choices);
    layout->addWidget(m_unfold);

    connect(m_unfold, &QToolButton::toggled, this, [this](bool isUnfolded) {
        QSettings().setValue(unfoldedKey, isUnfolded);
        refresh();
    });
    connect(m_scheme, &QComboBox::activated, this, [this](int index) {
        m_workspace.editTargets(m_workspace.selectedModule(),
                                [scheme = m_scheme->itemData(index).toInt()](Target& target) {
                                    target.scheme = static_cast<Scheme>(scheme);
                                });
    });
    connect(m_pruning, &QComboBox::activated, this, &TargetEditor::applyPruning);
    connect(m_amount, &QSpinBox::valueChanged, this, &TargetEditor::applyPruning);
    connect(&workspace, &Workspace::planChanged, this, &TargetEditor::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &TargetEditor::refresh);
    refresh();
}

void TargetEditor::refresh()
{
    std::vector<Target> ticked;
    for (const auto& [path, tick] : m_workspace.ticks()) {
        if (tick.ticked && pathIsWithin(path, m_workspace.selectedModule())) {
            ticked.push_back(tick.settings);
        }
    }
    setVisible(m_workspace.sourceModel() != nullptr);
    m_choices->setVisible(m_unfold->isChecked());
    m_choices->setEnabled(!ticked.empty());
    const Target first = ticked.empty() ? Target{.scheme = Scheme::None} : ticked.front();
    const auto isShared = [&](auto member) {
        return std::ranges::count(ticked, first.*member, member) == std::ssize(ticked);
    };
    const bool hasBlocks = m_workspace.plan() && m_workspace.plan()->capabilities().blockTypes;
    const auto inFormat = hasBlocks ? withBlocks : withoutBlocks;
    m_scheme->clear();
    for (const auto& [name, scheme] : schemes()) {
        if (inFormat(scheme) == scheme) {
            m_scheme->addItem(translated(describe(scheme)), static_cast<int>(scheme));
        }
    }
    m_scheme->setCurrentIndex(isShared(&Target::scheme)
                                  ? m_scheme->findData(static_cast<int>(inFormat(first.scheme)))
                                  : -1);

    std::vector<PruningStep> kind = first.pruning;
    for (PruningStep& step : kind) {
        step = {.method = step.method, .onlyRemovable = step.onlyRemovable};
    }
    const auto known = std::ranges::find(prunings, kind);
    const bool shown = isShared(&Target::pruning) && known != prunings.end();
    m_pruning->setCurrentIndex(shown ? static_cast<int>(known - prunings.begin()) : -1);
    const bool hasAmount = shown && !kind.empty() && kind[0].method != Method::TwoOfFour;
    m_amount->setVisible(hasAmount);
    if (hasAmount) {
        const QSignalBlocker quiet(m_amount);
        m_amount->setValue(static_cast<int>(std::lround(first.pruning[0].amount * 100)));
    }
}

void TargetEditor::applyPruning()
{
    if (m_pruning->currentIndex() < 0) {
        return;
    }
    std::vector<PruningStep> steps = prunings.at(m_pruning->currentIndex());
    if (!steps.empty() && steps[0].method != Method::TwoOfFour) {
        steps[0].amount = m_amount->value() / 100.0;
        steps[0].multiple = PruningStep::of(steps[0].method).multiple;
    }
    m_workspace.editTargets(m_workspace.selectedModule(),
                            [&steps](Target& target) { target.pruning = steps; });
}

} // namespace bitpress::ui
