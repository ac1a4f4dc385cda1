#pragma once

#include "engine/checkpoint/browse.h"

#include <QAbstractItemModel>
#include <QIcon>

#include <memory>

namespace bitpress::ui {

/// The checkpoints and bundles below a folder. Each folder is listed in the background when it is
/// first expanded.
class CheckpointModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { NameColumn, SizeColumn, ColumnCount };
    /// What to open; empty for a plain folder.
    static constexpr int sourceRole = Qt::UserRole;

    explicit CheckpointModel(QObject* parent = nullptr);
    ~CheckpointModel() override;

    const std::filesystem::path& folder() const { return m_root->entry.path; }
    void setFolder(std::filesystem::path folder);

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
        bool requested = false;
        std::vector<std::unique_ptr<Item>> children;
    };

    Item* itemAt(const QModelIndex& index) const;
    QModelIndex indexOf(Item* item) const;
    void insert(Item* parent, const std::vector<FolderEntry>& entries);

    std::unique_ptr<Item> m_root = std::make_unique<Item>();
    /// Stopped when the items that the listings under way are for go away.
    std::stop_source m_listings;
    QIcon m_folderIcon;
    QIcon m_modelIcon;
    QIcon m_bundleIcon;
};

} // namespace bitpress::ui
