#include "ui/panels/architecture_bar.h"

#include "engine/core/text.h"
#include "ui/dialogs/factory_chooser.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace bitpress::ui {

ArchitectureBar::ArchitectureBar(Workspace& workspace, QWidget* parent)
    : QFrame(parent), m_workspace(workspace), m_status(plainLabel()), m_architecture(new QComboBox),
      m_sets(new QComboBox), m_allowUnexpected(new QCheckBox(tr("Leave out extra weights")))
{
    setStyleSheet(QStringLiteral("bitpress--ui--ArchitectureBar { background: %1; }")
                      .arg(theme::withAlpha(theme::blue, 26).name(QColor::HexArgb)));
    m_status->setObjectName("architectureStatus");
    m_architecture->setObjectName("architecture");
    m_architecture->setEditable(true);
    m_architecture->setInsertPolicy(QComboBox::NoInsert);
    m_architecture->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_architecture->lineEdit()->setPlaceholderText(
        tr("A torchvision or timm name, or file.py:function"));
    m_sets->setObjectName("weightSet");
    m_sets->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    explain(m_architecture, tr("Architecture"),
            tr("A torchvision or timm name, or your own file.py:function"));
    explain(m_sets, tr("Weights"), tr("Averaged weights are usually the more accurate"));
    m_allowUnexpected->setToolTip(
        tr("Otherwise weights that the architecture has no place for are an error"));
    auto* ownCode = new QPushButton(tr("My own code…"));
    auto* load = new QPushButton(tr("Build the model"));
    load->setObjectName("build");
    load->setEnabled(false);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->addWidget(new QLabel(tr("Architecture")), 0, 0);
    layout->addWidget(m_architecture, 0, 1);
    layout->addWidget(ownCode, 0, 2);
    layout->addWidget(load, 0, 3);
    layout->addWidget(new QLabel(tr("Weights")), 1, 0);
    layout->addWidget(m_sets, 1, 1);
    layout->addWidget(m_allowUnexpected, 1, 2, 1, 2);
    layout->addWidget(m_status, 2, 0, 1, 4);
    layout->setColumnStretch(1, 1);

    connect(m_architecture, &QComboBox::editTextChanged, load,
            [load](const QString& text) { load->setEnabled(!text.trimmed().isEmpty()); });
    connect(m_architecture->lineEdit(), &QLineEdit::returnPressed, load, &QPushButton::click);
    connect(load, &QPushButton::clicked, this, &ArchitectureBar::build);
    connect(ownCode, &QPushButton::clicked, this, [this] {
        chooseFactory(this,
                      [this](const QString& factory) { m_architecture->setEditText(factory); });
    });
    connect(m_sets, &QComboBox::activated, this, &ArchitectureBar::suggest);
    connect(&m_search, &JobRunner::progressed, this,
            [this](const Progress& progress) { m_status->setText(translated(progress.text())); });
    connect(&workspace, &Workspace::modelChanged, this, &ArchitectureBar::showSource);
    showSource();
}

void ArchitectureBar::showSource()
{
    m_search.abandon();
    const std::shared_ptr<const StoredWeights>& weights = m_workspace.weights();
    setVisible(weights && !weights->run && weights->source.kind != CheckpointKind::Onnx &&
               !weights->sets.empty());
    if (isHidden()) {
        return;
    }
    m_sets->clear();
    for (const WeightSet& set : weights->sets) {
        m_sets->addItem(
            (set.averaged ? tr("%1, averaged (EMA), %2 parameters") : tr("%1, %2 parameters"))
                .arg(toQString(displayPath(set.name)),
                     toQString(formatCount(countParameters(set.tensors)))),
            toQString(displayPath(set.name)));
    }
    m_sets->setEnabled(m_sets->count() > 1);
    const OpenOptions options =
        m_workspace.sourceModel() ? m_workspace.sourceModel()->checkpoint.options : OpenOptions();
    m_sets->setCurrentIndex(std::max(m_sets->findData(toQString(options.weights)), 0));
    m_allowUnexpected->setChecked(options.allowUnexpected);
    m_status->setVisible(!m_workspace.sourceModel());
    if (!m_workspace.sourceModel()) {
        m_architecture->clear();
        suggest();
    }
    m_architecture->setEditText(toQString(options.architecture));
}

void ArchitectureBar::suggest()
{
    m_search.start(
        [this, weights = m_workspace.weights(),
         set = m_sets->currentIndex()](const JobRunner::Context& context) {
            const auto found =
                suggestArchitectures(weights->file, weights->sets.at(set), context.job);
            context.post([this, found] { showSuggestions(found); });
        },
        [this](const std::optional<Error>& error) {
            if (error) {
                m_status->setText(
                    tr("No architecture can be suggested: %1").arg(translated(error->cause())));
            }
        });
}

void ArchitectureBar::showSuggestions(const std::vector<ArchitectureSuggestion>& suggestions)
{
    const QString typed = m_architecture->currentText();
    m_architecture->clear();
    for (const ArchitectureSuggestion& suggestion : suggestions) {
        m_architecture->addItem(toQString(suggestion.name));
    }
    if (!typed.isEmpty() || suggestions.empty() || suggestions.front().faults > 0) {
        m_architecture->setEditText(typed);
    }
    m_status->setText(translated(describe(suggestions)));
}

void ArchitectureBar::build()
{
    m_search.abandon();
    m_status->setText(tr("Choose the architecture that the weights were trained in."));
    m_workspace.open(toQString(m_workspace.weights()->source.text), m_workspace.sampleChoice(),
                     {.architecture = toPath(m_architecture->currentText().trimmed()).string(),
                      .weights = m_sets->currentData().toString().toStdString(),
                      .allowUnexpected = m_allowUnexpected->isChecked()});
}

} // namespace bitpress::ui
