#include "ui/dialogs/python_dialog.h"

#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/python/executorch.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView pythonKey("python");

} // namespace

PythonDialog::PythonDialog(QWidget* parent)
    : QDialog(parent), m_python(new QLineEdit(QSettings().value(pythonKey).toString())),
      m_status(plainLabel()), m_abilities(new QTreeWidget),
      m_installTitle(plainLabel(tr("To install the rest:"))), m_install(new QLineEdit),
      m_installExecutorch(new QPushButton(tr("Install ExecuTorch (about 6 GB)")))
{
    setWindowTitle(tr("Python interpreter"));
    resize(660, 500);
    QLabel* help =
        plainLabel(tr("Python builds a model from its code once, and tokenizes text. Choose the "
                      "interpreter, or the environment's folder, that has your code's packages."));
    theme::subdue(help);
    m_python->setObjectName("pythonPath");
    m_python->setPlaceholderText(tr("The one that came with Bitpress"));
    m_status->setObjectName("pythonStatus");
    m_abilities->setHeaderLabels({tr("Ability"), tr("Available")});
    m_abilities->setRootIsDecorated(false);
    m_abilities->setSelectionMode(QAbstractItemView::NoSelection);
    m_abilities->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_install->setReadOnly(true);
    explain(m_install, m_installTitle->text(), tr("Copy it into a terminal"));
    explain(m_python, windowTitle(), tr("Change it if a model needs packages of your own"));
    m_abilities->setAccessibleName(tr("Ability"));
    auto* browse = new QPushButton(tr("Choose…"));
    auto* checkButton = new QPushButton(tr("Check"));
    checkButton->setObjectName("checkPython");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_installExecutorch->setObjectName("installExecutorch");
    m_installExecutorch->setToolTip(
        tr("For .pte files. It gets an environment of its own; closing this dialog stops it."));
    buttons->addButton(m_installExecutorch, QDialogButtonBox::ActionRole);

    auto* row = new QHBoxLayout;
    row->addWidget(m_python);
    row->addWidget(browse);
    row->addWidget(checkButton);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(help);
    layout->addLayout(row);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_status, m_abilities, m_installTitle,
                                                           m_install, buttons}) {
        layout->addWidget(widget);
    }

    connect(browse, &QPushButton::clicked, this, [this] {
        // A virtual environment's python is a symlink; resolving it would leave the environment.
        const QString chosen =
            QFileDialog::getOpenFileName(this, tr("Python interpreter"), m_python->text(), {},
                                         nullptr, QFileDialog::DontResolveSymlinks);
        if (!chosen.isEmpty()) {
            m_python->setText(chosen);
            check();
        }
    });
    connect(checkButton, &QPushButton::clicked, this, &PythonDialog::check);
    connect(m_installExecutorch, &QPushButton::clicked, this, &PythonDialog::installExecutorch);
    connect(&m_checking, &JobRunner::progressed, this,
            [this](const Progress& progress) { m_status->setText(translated(progress.text())); });
    connect(buttons, &QDialogButtonBox::accepted, this, &PythonDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    check();
}

void PythonDialog::applySavedChoice()
{
    choosePython(toPath(QSettings().value(pythonKey).toString()));
}

std::filesystem::path PythonDialog::typedPython() const
{
    const QString text = m_python->text().trimmed();
    return text.contains(u'/') ? typedPath(text) : toPath(text); // a bare name is looked up on PATH
}

void PythonDialog::check()
{
    m_abilities->clear();
    m_installTitle->hide();
    m_install->hide();
    m_installExecutorch->hide();
    m_status->setText(tr("Checking…"));
    m_checking.start(
        [this, python = typedPython()](const JobRunner::Context& context) {
            const PythonCheck result =
                checkPython(python.empty() ? defaultPython() : python, context.job);
            context.post([this, result] { showCheck(result); });
        },
        [this](const std::optional<Error>& error) {
            if (error) {
                m_status->setText(translated(error->cause()));
            }
        });
}

void PythonDialog::installExecutorch()
{
    m_installExecutorch->hide();
    m_checking.start(
        [](const JobRunner::Context& context) { bitpress::installExecutorch(context.job); },
        [this](const std::optional<Error>& error) {
            if (!error) {
                check();
                return;
            }
            m_status->setText(translated(error->cause()) + u' ' + translated(error->remedy()));
            m_installExecutorch->show();
        });
}

void PythonDialog::showCheck(const PythonCheck& result)
{
    std::vector<std::string> packages{"Python " + result.version};
    for (const auto& [name, version] : result.packages) {
        packages.push_back(join({name, version}, " "));
    }
    m_status->setText(toQString(join(packages)));
    for (const auto& [id, title, obstacle] : result.abilities) {
        auto* item = new QTreeWidgetItem(
            m_abilities, {translated(title),
                          obstacle.empty() ? tr("yes") : tr("no: %1").arg(translated(obstacle))});
        if (id == "executorch") {
            m_installExecutorch->setVisible(!obstacle.empty());
        }
        item->setForeground(1, obstacle.empty() ? theme::green : theme::vermilion);
        item->setToolTip(1, plainToolTip(item->text(1)));
    }
    m_install->setText(toQString(result.installCommand()));
    m_installTitle->setVisible(!result.toInstall.empty());
    m_install->setVisible(!result.toInstall.empty());
}

void PythonDialog::accept()
{
    QSettings().setValue(pythonKey, toQString(typedPython()));
    applySavedChoice();
    QDialog::accept();
}

} // namespace bitpress::ui
