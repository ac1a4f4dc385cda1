#include "ui/panels/policy_bar.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace bitpress::ui {

PolicyBar::PolicyBar(Workspace& workspace, QWidget* parent)
    : QFrame(parent), m_workspace(workspace), m_checkpoints(new QComboBox),
      m_build(new QPushButton(tr("Build the policy"))), m_observations(plainLabel()),
      m_actions(plainLabel())
{
    setStyleSheet(QStringLiteral("bitpress--ui--PolicyBar { background: %1; }")
                      .arg(theme::withAlpha(theme::blue, 26).name(QColor::HexArgb)));
    m_checkpoints->setObjectName("policyCheckpoint");
    m_checkpoints->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_build->setObjectName("buildPolicy");
    explain(m_checkpoints, tr("Checkpoint"), tr("Which of the run's checkpoints to build"));
    m_observations->setObjectName("observationSpace");
    m_actions->setObjectName("actionSpace");

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setVerticalSpacing(3);
    layout->addWidget(new QLabel(tr("Checkpoint")), 0, 0);
    layout->addWidget(m_checkpoints, 0, 1);
    layout->addWidget(m_build, 0, 2);
    layout->addWidget(new QLabel(tr("Observes")), 1, 0, Qt::AlignTop);
    layout->addWidget(m_observations, 1, 1, 1, 2);
    layout->addWidget(new QLabel(tr("Acts")), 2, 0, Qt::AlignTop);
    layout->addWidget(m_actions, 2, 1, 1, 2);
    layout->setColumnStretch(1, 1);

    connect(m_build, &QPushButton::clicked, this,
            [this] { m_workspace.buildPolicy(chosenCheckpoint()); });
    connect(m_checkpoints, &QComboBox::activated, this, [this] {
        // Consent was given to the run's configuration, which all its checkpoints share.
        const std::shared_ptr<const SourceModel>& built = m_workspace.sourceModel();
        m_workspace.open(chosenCheckpoint(), m_workspace.sampleChoice(),
                         built ? built->checkpoint.options : OpenOptions());
    });
    connect(&workspace, &Workspace::modelChanged, this, &PolicyBar::showSource);
    connect(&workspace.jobs(), &Jobs::failed, this, &PolicyBar::showSource);
    showSource();
}

QString PolicyBar::chosenCheckpoint() const
{
    return toQString(m_workspace.weights()->source.location / toPath(m_checkpoints->currentText()));
}

void PolicyBar::showSource()
{
    const std::shared_ptr<const StoredWeights>& weights = m_workspace.weights();
    setVisible(weights && weights->run);
    if (!weights || !weights->run) {
        return;
    }
    const TrainingRun& run = *weights->run;
    m_build->setToolTip(tr("Needs a Python that has %1: File > Python Interpreter")
                            .arg(toQString(weights->source.integration->info().name)));
    m_checkpoints->clear();
    for (const std::string& name : run.checkpoints) {
        m_checkpoints->addItem(toQString(name));
    }
    m_checkpoints->setCurrentText(toQString(weights->file.files.at(0).filename()));
    m_build->setVisible(!m_workspace.sourceModel());
    m_observations->setText(toQString(describe(run.observations)));
    m_actions->setText(
        tr("%1, by %2").arg(toQString(describe(run.actions)), toQString(run.algorithm)));
}

} // namespace bitpress::ui
