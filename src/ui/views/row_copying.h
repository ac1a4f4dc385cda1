#pragma once

class QTreeView;

namespace bitpress::ui {

/// Ctrl+C and the context menu then copy the selected rows, or all that show, under their headings.
/// Cells are separated by tabs, as spreadsheets paste them.
void enableRowCopying(QTreeView* view);

} // namespace bitpress::ui
