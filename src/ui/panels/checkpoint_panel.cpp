#include "ui/panels/checkpoint_panel.h"

#include "engine/core/installation.h"
#include "ui/models/checkpoint_filter.h"
#include "ui/models/checkpoint_model.h"
#include "ui/project/recent_files.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/hinted.h"
#include "ui/views/row_copying.h"

#include <QDragEnterEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMimeData>
#include <QSettings>
#include <QToolButton>
#include <QTreeView>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView folderKey("checkpointFolder");

constexpr std::chrono::milliseconds typingPause(150);

/// Expands only the folders that contain a match, since expanding any other would list it.
void expandMatches(QTreeView& view, const QModelIndex& parent)
{
    for (int row = 0; row < view.model()->rowCount(parent); ++row) {
        if (const QModelIndex index = view.model()->index(row, 0, parent);
            view.model()->rowCount(index) > 0) {
            view.expand(index);
            expandMatches(view, index);
        }
    }
}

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

QString draggedPath(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

CheckpointPanel::CheckpointPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_model(new CheckpointModel(this)),
      m_filtered(new CheckpointFilter(m_model, this)), m_folder(new QLineEdit),
      m_view(hintedView<QTreeView>(
          tr("No checkpoints to show. Choose or drop a folder of training runs.")))
{
    setAcceptDrops(true);
    QToolButton* up = toolButton("up", tr("Go to the parent folder"));
    QToolButton* choose = toolButton("folder", tr("Choose the folder to browse"));
    QToolButton* hub =
        toolButton("download", tr("Browse the models downloaded from the Hugging Face hub"));
    m_folder->setObjectName("checkpointFolder");
    explain(m_folder, tr("The folder to browse"), tr("Type or paste a path, and press Enter"));
    m_folder->setAcceptDrops(false);
    auto* filter = new QLineEdit;
    filter->setObjectName("checkpointFilter");
    filter->setPlaceholderText(tr("Filter by name, kind or metric"));
    explain(filter, filter->placeholderText(), tr("Also searches the folders below"));
    filter->setClearButtonEnabled(true);
    filter->setAcceptDrops(false);
    createView();

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(m_folder, 0, 0);
    layout->addWidget(up, 0, 1);
    layout->addWidget(choose, 0, 2);
    layout->addWidget(hub, 0, 3);
    layout->addWidget(filter, 1, 0, 1, 4);
    layout->addWidget(m_view, 2, 0, 1, 4);

    connect(up, &QToolButton::clicked, this,
            [this] { setFolder(toQString(m_model->folder().parent_path())); });
    connect(choose, &QToolButton::clicked, this, [this] {
        const QString folder =
            QFileDialog::getExistingDirectory(this, tr("Browse checkpoints"), m_folder->text());
        if (!folder.isEmpty()) {
            setFolder(folder);
        }
    });
    connect(hub, &QToolButton::clicked, this, [this] { setFolder(toQString(hubCacheFolder())); });
    connect(m_folder, &QLineEdit::returnPressed, this,
            [this] { setFolder(toQString(typedPath(m_folder->text()))); });

    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(typingPause);
    connect(filter, &QLineEdit::textChanged, this, [this, pause](const QString& text) {
        m_filtered->setFilterFixedString(text.trimmed());
        m_model->setSearching(!text.trimmed().isEmpty());
        pause->start();
    });
    connect(m_filtered, &QAbstractItemModel::rowsInserted, pause, qOverload<>(&QTimer::start));
    connect(pause, &QTimer::timeout, this, [this, filter] {
        if (!filter->text().trimmed().isEmpty()) {
            expandMatches(*m_view, {});
        }
    });
    connect(m_model, &QAbstractItemModel::rowsInserted, this,
            [this](const QModelIndex& folder, int first, int last) {
                for (int row = first; row <= last && !m_hasFound; ++row) {
                    m_hasFound =
                        m_model->index(row, 0, folder).data(CheckpointModel::SourceRole).isValid();
                    if (m_hasFound) {
                        emit foundCheckpoints();
                    }
                }
            });
    connect(&workspace.queue(), &RunQueue::bundleWritten, m_model, &CheckpointModel::refresh);
    setFolder(QSettings().value(folderKey, QDir::currentPath()).toString());
}

void CheckpointPanel::createView()
{
    m_view->setObjectName("checkpoints");
    m_view->setAccessibleName(tr("Checkpoints"));
    enableRowCopying(m_view);
    m_view->setModel(m_filtered);
    m_view->setUniformRowHeights(true);
    m_view->setAllColumnsShowFocus(true);
    m_view->setIndentation(14);
    m_view->setTextElideMode(Qt::ElideMiddle);
    m_view->setSortingEnabled(true);
    m_view->sortByColumn(CheckpointModel::NameColumn, Qt::AscendingOrder);
    const int digit = fontMetrics().horizontalAdvance(u'0');
    int column = 0;
    for (const int digits : {25, 9, 12, 10, 21, 15}) {
        m_view->header()->resizeSection(column++, digits * digit);
    }
    connect(m_view, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (const QVariant source = index.data(CheckpointModel::SourceRole); source.isValid()) {
            m_workspace.open(source.toString());
        }
    });
}

int CheckpointPanel::fullWidth() const
{
    return m_view->header()->length() + 24;
}

void CheckpointPanel::take(const QString& path)
{
    const bool isPlainFolder = QFileInfo(path).isDir() && !identifyCheckpoint(toPath(path));
    isPlainFolder ? setFolder(path) : m_workspace.open(path);
}

void CheckpointPanel::dragEnterEvent(QDragEnterEvent* event)
{
    const QString path = draggedPath(*event);
    event->setAccepted(!path.isEmpty() && !isProject(path)); // the main window opens projects
}

void CheckpointPanel::dropEvent(QDropEvent* event)
{
    const QString path = QDir::cleanPath(draggedPath(*event));
    setFolder(QFileInfo(path).absolutePath());
    take(path);
}

void CheckpointPanel::setFolder(const QString& folder)
{
    const QString path = QDir(folder).absolutePath();
    m_folder->setText(path);
    m_hasFound = false;
    m_model->setFolder(toPath(path));
    QSettings().setValue(folderKey, path);
}

} // namespace bitpress::ui
