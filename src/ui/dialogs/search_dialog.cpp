#include "ui/dialogs/search_dialog.h"

#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/device_box.h"
#include "ui/views/time_budget_box.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace bitpress::ui {

SearchDialog::SearchDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_workspace(workspace), m_kind(new QComboBox), m_device(new DeviceBox),
      m_loss(new QDoubleSpinBox), m_size(new QDoubleSpinBox), m_time(new TimeBudgetBox),
      m_prunes(new QCheckBox(tr("Also try removing channels")))
{
    setWindowTitle(tr("Find the best model for a budget"));
    m_kind->setObjectName("goal");
    m_kind->addItem(tr("the smallest model"), static_cast<int>(Goal::Kind::Smallest));
    if (!workspace.plan()->capabilities().needsCompilation) {
        m_kind->addItem(tr("the fastest model"), static_cast<int>(Goal::Kind::Fastest));
    }
    m_kind->addItem(tr("the most accurate model"), static_cast<int>(Goal::Kind::MostAccurate));
    m_loss->setObjectName("mostLoss");
    m_loss->setRange(0, 100);
    m_loss->setSingleStep(0.25);
    m_loss->setValue(workspace.recipe().tune ? workspace.recipe().maxDrop.value_or(tunedMaxDrop)
                                             : tunedMaxDrop);
    m_loss->setSuffix(tr(" points"));
    m_size->setObjectName("mostSize");
    m_size->setDecimals(3);
    m_size->setRange(0.001, 1e6);
    m_size->setValue(static_cast<double>(workspace.plan()->floatBytes) / 5e6);
    m_size->setSuffix(tr(" MB"));
    m_time->setValue(workspace.recipe().timeBudget);
    m_prunes->setObjectName("mayPrune");
    m_prunes->setToolTip(tr("Prunes by importance, which takes the time budget once more"));

    m_kind->setToolTip(tr(
        "Smallest for downloads and memory, fastest for latency, most accurate for a fixed room"));
    m_loss->setToolTip(tr("Below one point, it takes thousands of samples to tell"));
    m_size->setToolTip(tr("Of the model's file"));

    QLabel* help = plainLabel(
        tr("Each ticked layer gets float, int8 or int4. Points are of the task's main metric, or "
           "percent for perplexity and action error; without labels they are estimated. Half of "
           "the evaluation samples are kept back to confirm the winner. "
           "Stop keeps the best so far."));
    theme::subdue(help);
    help->setMinimumWidth(460);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Search"), QDialogButtonBox::AcceptRole)->setObjectName("confirmSearch");
    auto* layout = new QFormLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addRow(tr("Find"), m_kind);
    layout->addRow(tr("on"), m_device);
    layout->addRow(tr("that loses at most"), m_loss);
    layout->addRow(tr("that takes at most"), m_size);
    layout->addRow(tr("Learn for up to"), m_time);
    layout->addRow(QString(), m_prunes);
    layout->addRow(help);
    layout->addRow(buttons);

    const auto arrange = [this, layout] {
        layout->setRowVisible(m_device, kind() == Goal::Kind::Fastest);
        layout->setRowVisible(m_loss, kind() != Goal::Kind::MostAccurate);
        layout->setRowVisible(m_size, kind() == Goal::Kind::MostAccurate);
    };
    connect(m_kind, &QComboBox::currentIndexChanged, this, arrange);
    connect(buttons, &QDialogButtonBox::accepted, this, &SearchDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    arrange();
}

Goal::Kind SearchDialog::kind() const
{
    return static_cast<Goal::Kind>(m_kind->currentData().toInt());
}

void SearchDialog::accept()
{
    Recipe recipe = m_workspace.recipe();
    recipe.timeBudget = m_time->value();
    m_workspace.setRecipe(recipe);
    m_workspace.analysis().search(
        {kind(), m_loss->value(), static_cast<int64_t>(m_size->value() * 1e6),
         m_prunes->isChecked()},
        kind() == Goal::Kind::Fastest ? m_device->device() : std::nullopt);
    QDialog::accept();
}

} // namespace bitpress::ui
