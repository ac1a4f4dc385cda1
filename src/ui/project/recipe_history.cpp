#include "ui/project/recipe_history.h"

namespace bitpress::ui {

class RecipeHistory::Change : public QUndoCommand {
public:
    Change(RecipeHistory& history, Settings after)
        : m_history(history), m_before(history.m_latest), m_after(std::move(after))
    {
    }

    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }

private:
    void restore(const Settings& settings)
    {
        m_history.m_latest = settings;
        m_history.m_workspace.setSettings(settings.first, settings.second);
    }

    RecipeHistory& m_history;
    Settings m_before;
    Settings m_after;
};

RecipeHistory::RecipeHistory(Workspace& workspace, QObject* parent)
    : QUndoStack(parent), m_workspace(workspace), m_latest(workspace.recipe(), workspace.backend())
{
    setUndoLimit(200);
    connect(&workspace, &Workspace::modelChanged, this, [this] {
        m_latest = {m_workspace.recipe(), m_workspace.backend()};
        clear();
    });
    connect(&workspace, &Workspace::planChanged, this, [this] {
        if (const Settings now{m_workspace.recipe(), m_workspace.backend()}; now != m_latest) {
            push(new Change(*this, now));
        }
    });
}

} // namespace bitpress::ui
