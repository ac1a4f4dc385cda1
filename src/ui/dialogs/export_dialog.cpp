#include "ui/dialogs/export_dialog.h"

#include "engine/core/paths.h"
#include "engine/formats/manifest.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/device_box.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView parentKey("exportFolder");
constexpr QLatin1StringView rateKey("controlRate");

} // namespace

ExportDialog::ExportDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_workspace(workspace), m_folder(new QLineEdit(suggestedFolder())),
      m_overwrite(new QCheckBox(tr("Replace what is there"))),
      m_compile(new QCheckBox(tr("Measure it under torch.compile (takes a few minutes)"))),
      m_keepSamples(new QCheckBox(tr("Keep a few of my samples in the bundle, to verify it with"))),
      m_inPlace(new QCheckBox(tr("Only add the two ONNX files to the model's own folder"))),
      m_controlRate(new QDoubleSpinBox), m_device(new DeviceBox), m_problem(plainLabel())
{
    setWindowTitle(tr("Export for %1").arg(translated(workspace.backend()->info().title)));
    setMinimumWidth(600);
    m_folder->setObjectName("bundleFolder");
    m_inPlace->setObjectName("inPlace");
    m_inPlace->setVisible(workspace.recipe().layout->info().addsInPlace);
    m_compile->setChecked(true);
    m_compile->setVisible(workspace.plan()->capabilities().needsCompilation &&
                          workspace.plan()->workflow == Workflow::Pt2e);
    m_compile->setToolTip(tr("Without it, accuracy is simulated and speed is not measured"));
    m_keepSamples->setToolTip(tr("Otherwise the bundle holds only made-up inputs"));
    m_problem->setStyleSheet(QStringLiteral("color: %1").arg(theme::vermilion.name()));
    m_problem->setMinimumHeight(2 * fontMetrics().lineSpacing());

    m_controlRate->setObjectName("controlRate");
    m_controlRate->setRange(0, 100'000);
    m_controlRate->setDecimals(1);
    m_controlRate->setSuffix(tr(" Hz"));
    m_controlRate->setSpecialValueText(tr("None"));
    m_controlRate->setValue(QSettings().value(rateKey).toDouble());
    m_controlRate->setToolTip(
        tr("How often the model must answer; its worst latency is judged by it"));

    auto* browse = new QPushButton(tr("Put it in…"));
    browse->setAutoDefault(false);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_export = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    m_export->setObjectName("confirmExport");
    m_queue = buttons->addButton(tr("Add to the &Queue"), QDialogButtonBox::ActionRole);
    m_queue->setObjectName("queueExport");
    m_queue->setToolTip(
        tr("To set up several recipes first, and export them all from the Runs panel"));
    explain(m_folder, tr("Bundle folder"), tr("A new folder; its name is also the run's"));
    m_overwrite->setToolTip(tr("The old bundle stays until the new one has been verified"));
    m_inPlace->setToolTip(tr("For a server that reads the model's folder"));
    auto* row = new QHBoxLayout;
    row->addWidget(m_folder);
    row->addWidget(browse);
    auto* layout = new QFormLayout(this);
    layout->addRow(tr("Bundle folder"), row);
    layout->addRow(tr("Time it on"), m_device);
    layout->addRow(tr("Control rate"), m_controlRate);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_inPlace, m_overwrite, m_compile,
                                                           m_keepSamples, m_problem}) {
        layout->addRow(QString(), widget);
    }
    layout->addRow(buttons);
    m_export->setDefault(true); // only a button that is in the dialog can be its default

    connect(browse, &QPushButton::clicked, this, [this] {
        const QFileInfo current(m_folder->text());
        const QString chosen =
            QFileDialog::getExistingDirectory(this, tr("Put the bundle in"), current.path());
        if (!chosen.isEmpty()) {
            m_folder->setText(QDir(chosen).filePath(current.fileName()));
        }
    });
    connect(m_folder, &QLineEdit::textChanged, this, &ExportDialog::checkFolder);
    connect(m_inPlace, &QCheckBox::toggled, this, &ExportDialog::checkFolder);
    connect(m_overwrite, &QCheckBox::toggled, this, &ExportDialog::checkFolder);
    connect(m_queue, &QPushButton::clicked, this, [this] { finish(&RunQueue::queueExport); });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    checkFolder();
}

bool ExportDialog::isAwaited(const fs::path& folder) const
{
    return std::ranges::any_of(m_workspace.project().runs, [&](const Run& run) {
        return run.state < Run::State::Done && run.options.destination.folder == folder;
    });
}

QString ExportDialog::suggestedFolder() const
{
    const QDir parent(QSettings().value(parentKey, QDir::homePath()).toString());
    const QString stem =
        QStringLiteral("%1-small-%2")
            .arg(m_workspace.title(), toQString(m_workspace.backend()->info().name));
    return toQString(
        freePath(toPath(parent.filePath(stem)), "", std::bind_front(&ExportDialog::isAwaited, this))
            .string());
}

ExportOptions ExportDialog::options() const
{
    return {Destination{typedPath(m_folder->text()), m_overwrite->isChecked()},
            m_keepSamples->isChecked(),
            m_compile->isChecked(),
            m_inPlace->isChecked(),
            m_controlRate->value() > 0 ? std::optional(m_controlRate->value()) : std::nullopt,
            m_device->device()};
}

void ExportDialog::checkFolder()
{
    const Destination destination = options().destination;
    const bool inPlace = m_inPlace->isChecked();
    m_folder->setEnabled(!inPlace);
    m_overwrite->setEnabled(inPlace || Manifest::existsIn(destination.folder));
    m_problem->clear();
    try {
        inPlace ? requireRoomInPlace(m_workspace.sourceModel()->checkpoint, *m_workspace.plan(),
                                     destination.overwrite)
                : destination.requireUsable(m_workspace.inputs());
    } catch (...) {
        m_problem->setText(translated(Error::from(std::current_exception()).cause()));
    }
    if (!inPlace && isAwaited(destination.folder)) {
        m_problem->setText(tr("A run in the queue is going to write there."));
    }
    m_export->setEnabled(m_problem->text().isEmpty());
    m_queue->setEnabled(m_export->isEnabled());
}

void ExportDialog::accept()
{
    finish(&RunQueue::exportBundle);
}

void ExportDialog::finish(void (RunQueue::*add)(const ExportOptions&))
{
    QSettings().setValue(parentKey, toQString(options().destination.folder.parent_path()));
    QSettings().setValue(rateKey, m_controlRate->value());
    (m_workspace.queue().*add)(options());
    QDialog::accept();
}

} // namespace bitpress::ui
