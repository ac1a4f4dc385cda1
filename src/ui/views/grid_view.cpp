#include "ui/views/grid_view.h"

#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/row_copying.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace bitpress::ui {
namespace {

// In pixels.
constexpr int rowPadding = 8;
constexpr int columnPadding = 4;
constexpr int widestColumn = 420;

/// Keeps a figure apart from the text in the next column.
class PaddedCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 3);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->text.prepend(QChar::Nbsp).append(QChar::Nbsp);
    }
};

class Row : public QTreeWidgetItem {
public:
    Row(const std::vector<Cell>& cells, int position) : m_position(position)
    {
        static const std::map<Cell::Mark, QColor> colours{{Cell::Mark::Better, theme::green},
                                                          {Cell::Mark::Worse, theme::vermilion},
                                                          {Cell::Mark::Differs, theme::orange}};
        for (const auto& [content, number, mark, detail] : cells) {
            const auto column = static_cast<int>(m_numbers.size());
            m_numbers.push_back(number);
            setText(column, translated(content));
            setToolTip(column, plainToolTip(detail.empty() ? text(column) : translated(detail)));
            setTextAlignment(column, (number ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
            if (mark != Cell::Mark::None) {
                setBackground(column, theme::withAlpha(colours.at(mark), 56));
            }
        }
    }

    int position() const { return m_position; }

    bool operator<(const QTreeWidgetItem& item) const override
    {
        const auto& other = static_cast<const Row&>(item);
        const int column = treeWidget()->header()->sortIndicatorSection();
        if (column < 0 || std::cmp_greater_equal(column, m_numbers.size())) {
            return m_position < other.m_position;
        }
        return m_numbers[column] || other.m_numbers[column]
                   ? m_numbers[column] < other.m_numbers[column]
                   : text(column).localeAwareCompare(other.text(column)) < 0;
    }

private:
    int m_position;
    std::vector<std::optional<double>> m_numbers;
};

} // namespace

GridView::GridView(const QString& name, QWidget* parent) : Hinted(parent)
{
    setAccessibleName(name);
    setItemDelegate(new PaddedCells(this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setHeaderHidden(true);
    header()->setSectionsClickable(true);
    header()->setSectionsMovable(false);
    header()->setSortIndicatorShown(true);
    header()->setSortIndicatorClearable(true);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    connect(header(), &QHeaderView::sortIndicatorChanged, this, &GridView::sortRows);
    enableRowCopying(this);
}

void GridView::sortRows(int column, Qt::SortOrder order)
{
    model()->sort(std::max(column, 0), column < 0 ? Qt::AscendingOrder : order);
}

void GridView::showColumns(const std::vector<Grid::Column>& columns)
{
    clear();
    setColumnCount(static_cast<int>(columns.size()));
    for (int column = 0; column < columnCount(); ++column) {
        headerItem()->setText(column, translated(columns[column].title));
        headerItem()->setToolTip(column, plainToolTip(translated(columns[column].detail)));
    }
    setHeaderHidden(false);
}

QTreeWidgetItem* GridView::addRow(const std::vector<Cell>& cells, int position,
                                  QTreeWidgetItem* parent)
{
    auto* row = new Row(cells, position);
    for (int column = 0; column < columnCount(); ++column) {
        if (cells.at(column).number) {
            headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    (parent != nullptr ? parent : invisibleRootItem())->addChild(row);
    return row;
}

void GridView::showGrid(const Grid& grid)
{
    showColumns(grid.columns);
    header()->setStretchLastSection(false);
    for (const std::vector<Cell>& cells : grid.rows) {
        addRow(cells, topLevelItemCount());
    }
    sortRows(header()->sortIndicatorSection(), header()->sortIndicatorOrder());
    setHeaderHidden(grid.rows.empty());
    for (int column = 0; column < columnCount(); ++column) {
        const int wanted =
            std::max(sizeHintForColumn(column) + columnPadding, header()->sectionSizeHint(column));
        setColumnWidth(column, std::min(wanted, widestColumn));
    }
}

std::vector<int> GridView::selectedRows() const
{
    std::vector<int> rows;
    for (const QTreeWidgetItem* item : selectedItems()) {
        rows.push_back(static_cast<const Row*>(item)->position());
    }
    std::ranges::sort(rows);
    return rows;
}

void GridView::selectRows(const std::vector<int>& rows)
{
    clearSelection();
    for (int i = 0; i < topLevelItemCount(); ++i) {
        if (auto* row = static_cast<Row*>(topLevelItem(i));
            std::ranges::count(rows, row->position()) > 0) {
            setCurrentItem(row, 0, QItemSelectionModel::Select | QItemSelectionModel::Rows);
        }
    }
}

void GridView::fitHeightTo(int rows)
{
    const int rowHeight = std::max(sizeHintForRow(0), fontMetrics().height());
    setFixedHeight(header()->sizeHint().height() + (rows * rowHeight) +
                   horizontalScrollBar()->sizeHint().height() + rowPadding);
}

} // namespace bitpress::ui
