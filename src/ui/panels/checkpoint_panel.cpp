#include "ui/panels/checkpoint_panel.h"

#include "ui/models/checkpoint_model.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QSettings>
#include <QToolButton>
#include <QTreeView>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView folderKey("checkpointFolder");

QToolButton* toolButton(const char* icon, const QString& purpose)
{
    auto* button = new QToolButton;
    button->setIcon(theme::icon(icon));
    button->setToolTip(purpose);
    button->setAccessibleName(purpose);
    button->setAutoRaise(true);
    return button;
}

} // namespace

CheckpointPanel::CheckpointPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_model(new CheckpointModel(this)), m_folder(new QLineEdit)
{
    QToolButton* up = toolButton("up", tr("Go to the parent folder"));
    QToolButton* choose = toolButton("folder", tr("Choose the folder to browse"));
    m_folder->setObjectName("checkpointFolder");
    m_folder->setToolTip(tr("The folder to browse; press Enter to read it again"));
    auto* view = new QTreeView;
    view->setObjectName("checkpoints");
    view->setModel(m_model);
    view->setUniformRowHeights(true);
    view->setIndentation(14);
    view->setTextElideMode(Qt::ElideMiddle);
    view->header()->setStretchLastSection(false);
    view->header()->setSectionResizeMode(CheckpointModel::NameColumn, QHeaderView::Stretch);
    view->header()->resizeSection(CheckpointModel::SizeColumn, 68);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(m_folder, 0, 0);
    layout->addWidget(up, 0, 1);
    layout->addWidget(choose, 0, 2);
    layout->addWidget(view, 1, 0, 1, 3);

    connect(up, &QToolButton::clicked, this,
            [this] { setFolder(toQString(m_model->folder().parent_path())); });
    connect(choose, &QToolButton::clicked, this, [this] {
        const QString folder =
            QFileDialog::getExistingDirectory(this, tr("Browse checkpoints"), m_folder->text());
        if (!folder.isEmpty()) {
            setFolder(folder);
        }
    });
    connect(m_folder, &QLineEdit::returnPressed, this, [this] { setFolder(m_folder->text()); });
    connect(view, &QTreeView::activated, this, [&workspace](const QModelIndex& index) {
        if (const QString source = index.data(CheckpointModel::sourceRole).toString();
            !source.isEmpty()) {
            workspace.open(source);
        }
    });
    connect(&workspace, &Workspace::bundleWritten, this,
            [this] { m_model->setFolder(m_model->folder()); });
    setFolder(QSettings().value(folderKey, QDir::currentPath()).toString());
}

void CheckpointPanel::setFolder(const QString& folder)
{
    const QString path = QDir(folder).absolutePath();
    m_folder->setText(path);
    m_model->setFolder(toPath(path));
    QSettings().setValue(folderKey, path);
}

} // namespace bitpress::ui
