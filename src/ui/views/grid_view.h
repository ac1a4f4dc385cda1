#pragma once

#include "engine/reports/grid.h"
#include "ui/views/hinted.h"

#include <QTreeWidget>

namespace bitpress::ui {

/// A table that sorts by its figures, copies, and says what to do while it is empty.
class GridView : public Hinted<QTreeWidget> {
    Q_OBJECT

public:
    explicit GridView(const QString& name, QWidget* parent = nullptr);

    void showColumns(const std::vector<Grid::Column>& columns);
    void showGrid(const Grid& grid);
    /// `position` is the row's place while nothing is sorted.
    QTreeWidgetItem* addRow(const std::vector<Cell>& cells, int position,
                            QTreeWidgetItem* parent = nullptr);
    /// By their places in the grid, in that order.
    std::vector<int> selectedRows() const;
    void selectRows(const std::vector<int>& rows);
    /// Just high enough for so many rows.
    void fitHeightTo(int rows);

private:
    void sortRows(int column, Qt::SortOrder order);
};

} // namespace bitpress::ui
