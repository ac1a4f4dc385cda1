#include "ui/models/checkpoint_model.h"

#include "engine/core/text.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QDateTime>
#include <QElapsedTimer>
#include <QLocale>

#include <set>

namespace bitpress::ui {
namespace {

// Folders are polled: change notifications miss network drives, and files rewritten in place.
constexpr qint64 shortestRefreshMs = 2000;
constexpr qint64 idleShare = 20; // the refresh delay is at least this multiple of the listing time
constexpr size_t factsAtOnce = 16;
constexpr size_t mostItemsToSearch = 20'000;
constexpr int deepestSearch = 6;

QDateTime dateOf(const FolderEntry& entry)
{
    const auto time = std::chrono::clock_cast<std::chrono::system_clock>(entry.stamp.modified);
    return QDateTime::fromSecsSinceEpoch(
        std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count());
}

} // namespace

CheckpointModel::CheckpointModel(QObject* parent)
    : QAbstractItemModel(parent), m_folderIcon(theme::icon("folder")),
      m_modelIcon(theme::icon("model")), m_bundleIcon(theme::icon("bundle"))
{
    m_listing.setMaxThreadCount(1);
    m_reading.setMaxThreadCount(1);
    m_reading.setThreadPriority(QThread::LowPriority);
    m_refreshDelay.setSingleShot(true);
    connect(&m_refreshDelay, &QTimer::timeout, this, &CheckpointModel::refresh);
}

CheckpointModel::~CheckpointModel()
{
    m_stop.request_stop();
}

void CheckpointModel::setFolder(fs::path folder)
{
    beginResetModel();
    std::exchange(m_stop, {}).request_stop();
    m_root = std::make_unique<Item>(FolderEntry{.path = std::move(folder), .isFolder = true});
    m_items = {{m_root->entry.path, m_root.get()}};
    endResetModel();
    fetchMore({});
    m_refreshDelay.start(shortestRefreshMs);
}

void CheckpointModel::setSearching(bool searching)
{
    m_searching = searching;
    searchBelow(*m_root);
}

void CheckpointModel::searchBelow(Item& item)
{
    const fs::path relative = item.entry.path.lexically_relative(folder());
    if (!m_searching || m_items.size() > mostItemsToSearch ||
        std::distance(relative.begin(), relative.end()) > deepestSearch) {
        return;
    }
    fetchMore(indexOf(&item));
    for (const std::unique_ptr<Item>& child : item.children) {
        if (child->entry.isFolder) {
            searchBelow(*child);
        }
    }
}

void CheckpointModel::inBackground(QThreadPool& pool,
                                   std::function<std::function<void()>(const Job&)> work)
{
    pool.start([this, job = Job{m_stop.get_token()}, work = std::move(work)] {
        std::function<void()> apply;
        try {
            job.checkStop();
            apply = work(job);
        } catch (const std::exception&) {
            return; // stopped, or the folder went away; the next refresh shows what is there
        }
        QMetaObject::invokeMethod(
            this,
            [stop = job.stop, apply] {
                if (!stop.stop_requested()) {
                    apply();
                }
            },
            Qt::QueuedConnection);
    });
}

void CheckpointModel::list(const fs::path& folder)
{
    inBackground(m_listing, [this, folder](const Job& job) {
        return [this, folder, entries = listFolder(folder, job)] {
            if (const auto item = m_items.find(folder); item != m_items.end()) {
                merge(*item->second, entries);
            }
        };
    });
}

void CheckpointModel::refresh()
{
    m_refreshDelay.stop();
    QElapsedTimer clock;
    clock.start();
    for (const auto& [path, item] : m_items) {
        if (item->requested) {
            list(path);
        }
    }
    inBackground(m_listing, [this, clock](const Job&) {
        const qint64 delay = std::max(shortestRefreshMs, clock.elapsed() * idleShare);
        return [this, delay] { m_refreshDelay.start(std::chrono::milliseconds(delay)); };
    });
}

void CheckpointModel::forget(const Item& item)
{
    m_items.erase(item.entry.path);
    for (const std::unique_ptr<Item>& child : item.children) {
        forget(*child);
    }
}

void CheckpointModel::remove(Item& item)
{
    Item& parent = *item.parent;
    const int row = item.row;
    beginRemoveRows(indexOf(&parent), row, row);
    forget(item);
    parent.children.erase(parent.children.begin() + row);
    for (int later = row; later < std::ssize(parent.children); ++later) {
        parent.children[later]->row = later;
    }
    endRemoveRows();
}

void CheckpointModel::merge(Item& parent, const std::vector<FolderEntry>& entries)
{
    std::set<const Item*> present;
    std::vector<FolderEntry> added;
    std::vector<FolderEntry> changed;
    for (const FolderEntry& entry : entries) {
        const auto known = m_items.find(entry.path);
        if (known == m_items.end()) {
            added.push_back(entry);
            continue;
        }
        Item* item = known->second;
        present.insert(item);
        if (item->entry.stamp != entry.stamp || item->entry.kind != entry.kind) {
            item->entry = changed.emplace_back(entry);
            item->facts = entry.kind ? item->facts : std::nullopt;
            emit dataChanged(indexOf(item), indexOf(item, ColumnCount - 1));
        }
    }
    for (size_t row = parent.children.size(); row-- > 0;) {
        if (!present.contains(parent.children[row].get())) {
            remove(*parent.children[row]);
        }
    }
    if (!added.empty()) {
        int row = static_cast<int>(parent.children.size());
        beginInsertRows(indexOf(&parent), row, row + static_cast<int>(added.size()) - 1);
        for (const FolderEntry& entry : added) {
            m_items[entry.path] =
                parent.children.emplace_back(std::make_unique<Item>(entry, &parent, row++)).get();
        }
        endInsertRows();
        searchBelow(parent);
    }
    changed.insert(changed.end(), added.begin(), added.end());
    requestFacts(std::move(changed));
}

void CheckpointModel::requestFacts(std::vector<FolderEntry> entries)
{
    std::erase_if(entries, [](const FolderEntry& entry) { return !entry.kind; });
    for (size_t first = 0; first < entries.size(); first += factsAtOnce) {
        const auto part =
            std::span(entries).subspan(first, std::min(factsAtOnce, entries.size() - first));
        inBackground(m_reading,
                     [this, batch = std::vector(part.begin(), part.end())](const Job& job) {
                         std::map<fs::path, CheckpointFacts> found;
                         for (const FolderEntry& entry : batch) {
                             found[entry.path] = readFacts(entry.path, *entry.kind, job);
                         }
                         return [this, found] {
                             for (const auto& [path, facts] : found) {
                                 if (const auto item = m_items.find(path); item != m_items.end()) {
                                     item->second->facts = facts;
                                     emit dataChanged(indexOf(item->second),
                                                      indexOf(item->second, ColumnCount - 1));
                                 }
                             }
                         };
                     });
    }
}

CheckpointModel::Item* CheckpointModel::itemAt(const QModelIndex& index) const
{
    return index.isValid() ? static_cast<Item*>(index.internalPointer()) : m_root.get();
}

QModelIndex CheckpointModel::indexOf(Item* item, int column) const
{
    return item == nullptr || item == m_root.get() ? QModelIndex()
                                                   : createIndex(item->row, column, item);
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
           item.entry.kind != CheckpointKind::Bundle &&
           item.entry.kind != CheckpointKind::HubCacheEntry;
}

void CheckpointModel::fetchMore(const QModelIndex& parent)
{
    if (canFetchMore(parent)) {
        itemAt(parent)->requested = true;
        list(itemAt(parent)->entry.path);
    }
}

QString CheckpointModel::displayText(const Item& item, int column) const
{
    if (column == NameColumn) {
        return toQString(displayNameOf(item.entry.path));
    }
    if (column == DateColumn) {
        return dateOf(item.entry).toString(QStringLiteral("yyyy-MM-dd HH:mm"));
    }
    if (!item.entry.kind) {
        return {};
    }
    const CheckpointFacts facts = item.facts.value_or(
        CheckpointFacts{*item.entry.kind, static_cast<int64_t>(item.entry.stamp.size)});
    switch (column) {
    case SizeColumn:
        return facts.bytes > 0 || !item.entry.isFolder ? toQString(formatBytes(facts.bytes))
                                                       : QString();
    case KindColumn:
        return facts.fault.empty() ? translated(describe(facts.kind, facts.integration))
                                   : tr("Unreadable");
    case ParametersColumn:
        return facts.parameters ? toQString(formatCount(*facts.parameters)) : QString();
    default:
        return translated(describe(facts.training));
    }
}

QString CheckpointModel::toolTip(const Item& item) const
{
    QStringList lines{toQString(item.entry.path)};
    for (int column = SizeColumn; column < ColumnCount; ++column) {
        if (const QString text = displayText(item, column); !text.isEmpty()) {
            lines.append(tr("%1: %2").arg(
                headerData(column, Qt::Horizontal, Qt::DisplayRole).toString(), text));
        }
    }
    if (item.facts && !item.facts->fault.empty()) {
        lines.append(translated(item.facts->fault));
    }
    return plainToolTip(lines.join(u'\n'));
}

QVariant CheckpointModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Item& item = *itemAt(index);
    const std::optional<CheckpointKind>& kind = item.entry.kind;
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole:
        return displayText(item, column);
    case Qt::ToolTipRole:
        return toolTip(item);
    case Qt::DecorationRole:
        return column != NameColumn
                   ? QVariant()
                   : (!kind ? m_folderIcon
                            : (kind == CheckpointKind::Bundle ? m_bundleIcon : m_modelIcon));
    case Qt::ForegroundRole:
        if (item.facts && !item.facts->fault.empty()) {
            return theme::vermilion;
        }
        return column == NameColumn ? QVariant() : theme::subdued();
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(
            (column == SizeColumn || column == ParametersColumn ? Qt::AlignRight : Qt::AlignLeft) |
            Qt::AlignVCenter);
    case SourceRole:
        return kind ? toQString(item.entry.path) : QVariant();
    case SearchRole:
        return QStringList{displayText(item, NameColumn), displayText(item, KindColumn),
                           displayText(item, TrainingColumn)}
            .join(u' ');
    case SortRole:
        return sortKey(item, column);
    default:
        return {};
    }
}

QVariant CheckpointModel::sortKey(const Item& item, int column)
{
    const CheckpointFacts facts =
        item.facts.value_or(CheckpointFacts{.bytes = static_cast<int64_t>(item.entry.stamp.size)});
    const TrainingRecord& training = facts.training;
    switch (column) {
    case SizeColumn:
        return static_cast<double>(facts.bytes);
    case ParametersColumn:
        return static_cast<double>(facts.parameters.value_or(-1));
    case TrainingColumn:
        return training.metric.value_or(
            static_cast<double>(training.epoch.value_or(training.step.value_or(-1))));
    case DateColumn:
        return static_cast<double>(item.entry.stamp.modified.time_since_epoch().count());
    default:
        return {};
    }
}

QVariant CheckpointModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return QStringList{tr("Name"),       tr("Size"),     tr("Kind"),
                       tr("Parameters"), tr("Training"), tr("Date")}
        .value(section);
}

} // namespace bitpress::ui
