#include "ui/models/checkpoint_filter.h"

#include "engine/core/text.h"
#include "ui/models/checkpoint_model.h"

namespace bitpress::ui {

CheckpointFilter::CheckpointFilter(CheckpointModel* checkpoints, QObject* parent)
    : QSortFilterProxyModel(parent)
{
    setSourceModel(checkpoints);
    setFilterRole(CheckpointModel::SearchRole);
    setFilterCaseSensitivity(Qt::CaseInsensitive);
    setRecursiveFilteringEnabled(true);
    setAutoAcceptChildRows(true);
}

bool CheckpointFilter::lessThan(const QModelIndex& left, const QModelIndex& right) const
{
    const auto isPlainFolder = [](const QModelIndex& index) {
        return !index.data(CheckpointModel::SourceRole).isValid();
    };
    if (isPlainFolder(left) != isPlainFolder(right)) {
        return isPlainFolder(left) == (sortOrder() == Qt::AscendingOrder);
    }
    if (const QVariant number = left.data(CheckpointModel::SortRole); number.isValid()) {
        return number.toDouble() < right.data(CheckpointModel::SortRole).toDouble();
    }
    return naturallyLess(left.data().toString().toLower().toStdString(),
                         right.data().toString().toLower().toStdString());
}

} // namespace bitpress::ui
