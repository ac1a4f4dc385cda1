#pragma once

#include "engine/reports/grid.h"
#include "ui/views/hinted.h"

#include <QTreeWidget>

namespace bitpress::ui {

/// A table with numeric sorting and row copying, which shows a hint while it is empty.
class GridView : public Hinted<QTreeWidget> {
    Q_OBJECT

public:
    explicit GridView(const QString& name, QWidget* parent = nullptr);

    void showColumns(const std::vector<Grid::Column>& columns);
    void showGrid(const Grid& grid);
    /// `position` is the row's place while nothing is sorted.
    QTreeWidgetItem* addRow(const std::vector<Cell>& cells, int position,
                            QTreeWidgetItem* parent = nullptr);
    /// The selected rows' positions in the unsorted grid, in ascending order.
    std::vector<int> selectedRows() const;
    void selectRows(const std::vector<int>& rows);
    /// Fixes the height to fit `rows` rows.
    void fitHeightTo(int rows);

private:
    void sortRows(int column, Qt::SortOrder order);
};

} // namespace bitpress::ui
