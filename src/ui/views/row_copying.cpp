#include "ui/views/row_copying.h"

#include "engine/reports/escaping.h"
#include "ui/text.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QTreeView>

namespace bitpress::ui {
namespace {

QString lineOf(const QTreeView& view, const std::function<QVariant(int column)>& cellAt)
{
    QStringList cells;
    for (int column = 0; column < view.model()->columnCount(); ++column) {
        if (!view.isColumnHidden(column)) {
            // A spreadsheet strips a leading quotation mark, which could expose a formula.
            const QString cell = cellAt(column).toString().simplified();
            cells.append(cell.startsWith(u'"') ? u'\'' + cell
                                               : toQString(inertInSpreadsheet(cell.toStdString())));
        }
    }
    return cells.join(u'\t') + u'\n';
}

void copyRows(const QTreeView& view, bool onlySelected)
{
    const QAbstractItemModel& model = *view.model();
    QString text =
        lineOf(view, [&](int column) { return model.headerData(column, Qt::Horizontal); });
    for (QModelIndex row = model.index(0, 0); row.isValid(); row = view.indexBelow(row)) {
        if (!onlySelected || view.selectionModel()->isSelected(row)) {
            text += lineOf(view, [&](int column) { return row.siblingAtColumn(column).data(); });
        }
    }
    QApplication::clipboard()->setText(text);
}

} // namespace

void enableRowCopying(QTreeView* view)
{
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction* copy = view->addAction(
        QApplication::translate("bitpress::ui::RowCopying", "&Copy"), QKeySequence::Copy, view,
        [view] { copyRows(*view, view->selectionModel()->hasSelection()); });
    copy->setShortcutContext(Qt::WidgetShortcut);
    view->addAction(QApplication::translate("bitpress::ui::RowCopying", "Copy &All"), view,
                    [view] { copyRows(*view, false); });
}

} // namespace bitpress::ui
