#include "ui/project/moved_files_dialog.h"

#include "ui/text.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

namespace bitpress::ui {

MovedFilesDialog::MovedFilesDialog(Project project, QWidget* parent)
    : QDialog(parent), m_project(std::move(project)), m_list(new QListWidget)
{
    setWindowTitle(tr("Where did these go?"));
    resize(680, 260);
    m_list->setAccessibleName(windowTitle());
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    const QPushButton* file =
        buttons->addButton(tr("Find the &File…"), QDialogButtonBox::ActionRole);
    const QPushButton* folder =
        buttons->addButton(tr("Find the Fol&der…"), QDialogButtonBox::ActionRole);
    buttons->addButton(tr("Open &Anyway"), QDialogButtonBox::AcceptRole);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        plainLabel(tr("The project names files that are no longer there. Find the selected "
                      "one, and those that moved with it are found too.")));
    layout->addWidget(m_list);
    layout->addWidget(buttons);

    connect(file, &QPushButton::clicked, this,
            [this] { setNewPlace(QFileDialog::getOpenFileName(this, windowTitle())); });
    connect(folder, &QPushButton::clicked, this,
            [this] { setNewPlace(QFileDialog::getExistingDirectory(this, windowTitle())); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    listMissing();
}

void MovedFilesDialog::listMissing()
{
    m_missing = m_project.missingFiles();
    m_list->clear();
    for (const fs::path& path : m_missing) {
        m_list->addItem(toQString(path));
    }
    m_list->setCurrentRow(0);
}

void MovedFilesDialog::setNewPlace(const QString& path)
{
    if (path.isEmpty() || m_list->currentRow() < 0) {
        return;
    }
    m_project.relocate(m_missing.at(m_list->currentRow()), toPath(path));
    listMissing();
    if (m_missing.empty()) {
        accept();
    }
}

} // namespace bitpress::ui
