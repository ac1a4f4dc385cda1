#pragma once

#include <QSortFilterProxyModel>

namespace bitpress::ui {

class CheckpointModel;

/// Sorts names in natural order, keeps plain folders on top, and filters by a row's text.
class CheckpointFilter : public QSortFilterProxyModel {
    Q_OBJECT

public:
    explicit CheckpointFilter(CheckpointModel* checkpoints, QObject* parent = nullptr);

protected:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;
};

} // namespace bitpress::ui
