#include "ui/dialogs/python_dialog.h"

#include "engine/core/installation.h"
#include "engine/core/text.h"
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

#include <ranges>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView pythonKey("python");

} // namespace

PythonDialog::PythonDialog(QWidget* parent)
    : QDialog(parent), m_python(new QLineEdit(QSettings().value(pythonKey).toString())),
      m_status(plainLabel()), m_abilities(new QTreeWidget),
      m_installTitle(plainLabel(tr("To install the rest:"))), m_install(new QLineEdit)
{
    setWindowTitle(tr("Python interpreter"));
    resize(720, 580);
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
    auto* installers = new QHBoxLayout;
    for (const OptionalRuntime* runtime : OptionalRuntime::all()) {
        auto* button = m_installers[runtime->id] = new QPushButton(translated(
            msg("Install %1 (%2 GB)").with(runtime->title, formatFixed(runtime->gigabytes, 1))));
        button->setObjectName("install-" + runtime->id);
        button->setAutoDefault(false);
        button->setToolTip(
            tr("It gets an environment of its own; closing this dialog stops that."));
        installers->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, runtime] { install(*runtime); });
    }
    installers->addStretch();

    auto* row = new QHBoxLayout;
    row->addWidget(m_python);
    row->addWidget(browse);
    row->addWidget(checkButton);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(help);
    layout->addLayout(row);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{m_status, m_abilities, m_installTitle, m_install}) {
        layout->addWidget(widget);
    }
    layout->addLayout(installers);
    layout->addWidget(buttons);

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
    std::ranges::for_each(std::views::values(m_installers), &QWidget::hide);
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

void PythonDialog::install(const OptionalRuntime& runtime)
{
    const auto enable = [this](bool enabled) {
        for (const auto& [id, button] : m_installers) {
            button->setEnabled(enabled);
        }
    };
    enable(false);
    m_checking.start(
        [&runtime](const JobRunner::Context& context) { runtime.install(context.job); },
        [this, enable](const std::optional<Error>& error) {
            enable(true);
            if (!error) {
                check();
                return;
            }
            m_status->setText(translated(error->cause()) + u' ' + translated(error->remedy()));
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
        if (m_installers.contains(id)) {
            m_installers[id]->setVisible(!obstacle.empty());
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
