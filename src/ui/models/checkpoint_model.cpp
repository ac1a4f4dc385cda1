#include "ui/models/checkpoint_model.h"

#include "engine/core/text.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QtConcurrentRun>

namespace bitpress::ui {

CheckpointModel::CheckpointModel(QObject* parent)
    : QAbstractItemModel(parent), m_folderIcon(theme::icon("folder")),
      m_modelIcon(theme::icon("model")), m_bundleIcon(theme::icon("bundle"))
{
}

CheckpointModel::~CheckpointModel()
{
    m_listings.request_stop();
}

void CheckpointModel::setFolder(std::filesystem::path folder)
{
    beginResetModel();
    std::exchange(m_listings, {}).request_stop();
    m_root = std::make_unique<Item>(FolderEntry{.path = std::move(folder), .isFolder = true});
    endResetModel();
    fetchMore({});
}

CheckpointModel::Item* CheckpointModel::itemAt(const QModelIndex& index) const
{
    return index.isValid() ? static_cast<Item*>(index.internalPointer()) : m_root.get();
}

QModelIndex CheckpointModel::indexOf(Item* item) const
{
    return item == nullptr || item == m_root.get() ? QModelIndex()
                                                   : createIndex(item->row, 0, item);
}

QModelIndex CheckpointModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent)
               ? createIndex(row, column, itemAt(parent)->children[row].get())
               : QModelIndex();
}

QModelIndex CheckpointModel::parent(const QModelIndex& child) const
{
    return indexOf(itemAt(child)->parent);
}

int CheckpointModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > 0 ? 0 : static_cast<int>(itemAt(parent)->children.size());
}

int CheckpointModel::columnCount(const QModelIndex&) const
{
    return ColumnCount;
}

bool CheckpointModel::hasChildren(const QModelIndex& parent) const
{
    return rowCount(parent) > 0 || canFetchMore(parent);
}

bool CheckpointModel::canFetchMore(const QModelIndex& parent) const
{
    const Item& item = *itemAt(parent);
    return parent.column() <= 0 && item.entry.isFolder && !item.requested &&
           item.entry.kind != CheckpointKind::Bundle;
}

void CheckpointModel::fetchMore(const QModelIndex& parent)
{
    if (!canFetchMore(parent)) {
        return;
    }
    Item* item = itemAt(parent);
    item->requested = true;
    const std::stop_token stop = m_listings.get_token();
    QtConcurrent::run([folder = item->entry.path, stop] {
        return listFolder(folder, {stop});
    }).then(this, [this, item, stop](const std::vector<FolderEntry>& entries) {
        if (!stop.stop_requested()) {
            insert(item, entries);
        }
    });
}

void CheckpointModel::insert(Item* parent, const std::vector<FolderEntry>& entries)
{
    if (entries.empty()) {
        return;
    }
    beginInsertRows(indexOf(parent), 0, static_cast<int>(entries.size()) - 1);
    for (const FolderEntry& entry : entries) {
        parent->children.push_back(
            std::make_unique<Item>(entry, parent, static_cast<int>(parent->children.size())));
    }
    endInsertRows();
}

QVariant CheckpointModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const FolderEntry& entry = itemAt(index)->entry;
    const bool isName = index.column() == NameColumn;
    if (role == Qt::DisplayRole && isName) {
        return toQString(entry.path.filename());
    }
    if (role == Qt::DecorationRole && isName) {
        return !entry.kind ? m_folderIcon
                           : (entry.kind == CheckpointKind::Bundle ? m_bundleIcon : m_modelIcon);
    }
    if (!entry.kind) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return toQString(formatBytes(entry.bytes));
    case Qt::ToolTipRole:
        return plainToolTip(
            tr("%1: %2").arg(translated(describe(*entry.kind)), toQString(entry.path)));
    case Qt::TextAlignmentRole:
        return QVariant::fromValue((isName ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    case sourceRole:
        return toQString(entry.path);
    default:
        return {};
    }
}

QVariant CheckpointModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == NameColumn ? tr("Name") : tr("Size");
}

} // namespace bitpress::ui
