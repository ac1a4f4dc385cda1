#pragma once

#include "ui/workspace.h"

#include <QUndoStack>

namespace bitpress::ui {

/// Undo and redo for every change to the open model's recipe or format, whatever made it.
class RecipeHistory : public QUndoStack {
    Q_OBJECT

public:
    RecipeHistory(Workspace& workspace, QObject* parent);

private:
    using Settings = std::pair<Recipe, const Backend*>;
    class Change;

    Workspace& m_workspace;
    Settings m_latest;
};

} // namespace bitpress::ui
