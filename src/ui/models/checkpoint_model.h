#pragma once

#include "engine/checkpoint/browse.h"

#include <QAbstractItemModel>
#include <QIcon>
#include <QThreadPool>
#include <QTimer>

#include <map>
#include <memory>

namespace bitpress::ui {

/// The checkpoints and bundles below a folder. A folder is listed in the background when it is
/// first expanded, and each row's metadata is filled in as its file is read.
class CheckpointModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column {
        NameColumn,
        SizeColumn,
        KindColumn,
        ParametersColumn,
        TrainingColumn,
        DateColumn,
        ColumnCount,
    };
    enum Role {
        /// The source path to open; invalid for a plain folder.
        SourceRole = Qt::UserRole,
        /// A number for the columns that sort by one.
        SortRole,
        /// The text that the filter matches against.
        SearchRole,
    };

    explicit CheckpointModel(QObject* parent = nullptr);
    ~CheckpointModel() override;

    const fs::path& folder() const { return m_root->entry.path; }
    void setFolder(fs::path folder);
    /// Lists subfolders without waiting for them to be expanded, so that a filter can search them.
    void setSearching(bool searching);
    /// Lists every known folder again, and changes only the rows that differ.
    void refresh();

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    bool hasChildren(const QModelIndex& parent = {}) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Item {
        FolderEntry entry;
        Item* parent = nullptr;
        int row = 0;
        std::optional<CheckpointFacts> facts;
        bool requested = false;
        std::vector<std::unique_ptr<Item>> children;
    };

    Item* itemAt(const QModelIndex& index) const;
    QModelIndex indexOf(Item* item, int column = 0) const;
    /// Runs `work` in `pool`, then its result on this thread, unless the root folder has changed.
    void inBackground(QThreadPool& pool, std::function<std::function<void()>(const Job&)> work);
    void list(const fs::path& folder);
    void merge(Item& parent, const std::vector<FolderEntry>& entries);
    void remove(Item& item);
    void forget(const Item& item);
    void requestFacts(std::vector<FolderEntry> entries);
    void searchBelow(Item& item);
    QString displayText(const Item& item, int column) const;
    QString toolTip(const Item& item) const;
    static QVariant sortKey(const Item& item, int column);

    std::unique_ptr<Item> m_root = std::make_unique<Item>();
    /// Background results look up their item by path, since it may have been removed meanwhile.
    std::map<fs::path, Item*> m_items;
    bool m_searching = false;
    std::stop_source m_stop;
    QTimer m_refreshDelay;
    QIcon m_folderIcon;
    QIcon m_modelIcon;
    QIcon m_bundleIcon;
    /// Separate pools, so that listing a folder never waits behind reading many files.
    QThreadPool m_listing;
    QThreadPool m_reading;
};

} // namespace bitpress::ui
