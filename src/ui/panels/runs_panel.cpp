#include "ui/panels/runs_panel.h"

#include "engine/core/paths.h"
#include "engine/reports/run_grid.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/grid_view.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QInputDialog>
#include <QToolBar>
#include <QUrl>
#include <QVBoxLayout>

namespace bitpress::ui {

RunsPanel::RunsPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_table(new GridView(tr("Runs"))),
      m_commands(new QToolBar),
      m_start(m_commands->addAction(theme::icon("play"), tr("Start the Queue"), &workspace.queue(),
                                    &RunQueue::startQueue))
{
    m_table->setObjectName("runs");
    m_table->setHint(tr(
        "Every export appears here with its results. Export several recipes, then press Compare."));
    m_commands->setObjectName("runCommands");
    m_commands->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_commands->setIconSize({16, 16});
    m_commands->addSeparator();
    m_start->setObjectName("startQueue");
    m_start->setToolTip(tr("Export the waiting runs, one after another"));
    m_table->addAction(m_start);
    addCommand("showRun", tr("Take Its Settings"),
               tr("Put its recipe and samples back, and show its results"), {},
               [this](int run) { m_workspace.showRun(run); });
    addCommand("showInFolder", tr("Show in Folder"), tr("Open its bundle in the file manager"), {},
               [this](int run) {
                   const fs::path& folder =
                       m_workspace.project().runs.at(run).options.destination.folder;
                   QDesktopServices::openUrl(
                       QUrl::fromLocalFile(toQString(nearestExistingParent(folder / "x"))));
               });
    addCommand("renameRun", tr("Rename…"), tr("Only the run; its folder keeps its name"),
               Qt::Key_F2, [this](int run) { rename(run); });
    addCommand("repeatRun", tr("Repeat"), tr("Export it again, into a new folder"), {},
               [this](int run) { m_workspace.queue().repeatRun(run); });
    addCommand("copyCommand", tr("Copy as Command Line"),
               tr("A command that writes the same model file, byte for byte"),
               Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this](int run) {
                   QApplication::clipboard()->setText(
                       toQString(m_workspace.project().runs.at(run).commandLine()));
               });
    addCommand("deleteRun", tr("Delete"),
               tr("Take it out of the project; its bundle stays on the disk"), QKeySequence::Delete,
               [this](int run) { m_workspace.queue().deleteRun(run); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 0);
    layout->setSpacing(0);
    layout->addWidget(m_commands);
    layout->addWidget(m_table);
    connect(m_table, &QTreeWidget::itemActivated, findChild<QAction*>("showRun"),
            &QAction::trigger);
    connect(&workspace.queue(), &RunQueue::runsChanged, this, &RunsPanel::refresh);
    refresh();
}

void RunsPanel::addCommand(const char* name, const QString& title, const QString& purpose,
                           const QKeySequence& keys, const std::function<void(int run)>& act)
{
    QAction* action =
        m_commands->addAction(title, keys, this, [=, this] { act(m_table->selectedRows().at(0)); });
    action->setObjectName(name);
    action->setToolTip(purpose);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setEnabled(false);
    m_table->addAction(action);
    connect(m_table, &QTreeWidget::itemSelectionChanged, action,
            [=, this] { action->setEnabled(m_table->selectedRows().size() == 1); });
}

void RunsPanel::rename(int run)
{
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Rename the run"));
    dialog->setLabelText(tr("Name"));
    dialog->setTextValue(toQString(m_workspace.project().runs.at(run).name));
    connect(dialog, &QInputDialog::textValueSelected, this, [=, this](const QString& name) {
        if (!name.trimmed().isEmpty() && std::cmp_less(run, m_workspace.project().runs.size())) {
            m_workspace.queue().renameRun(run, name.trimmed().toStdString());
        }
    });
    dialog->open();
}

void RunsPanel::refresh()
{
    const std::vector<Run>& runs = m_workspace.project().runs;
    const std::vector<int> selected = m_table->selectedRows();
    m_table->clearSelection();
    m_table->showGrid(gridOf(runs));
    m_table->selectRows(selected);
    m_start->setEnabled(std::ranges::count(runs, Run::State::Waiting, &Run::state) > 0);
}

std::vector<fs::path> RunsPanel::bundlesToCompare() const
{
    const std::vector<int> selected = m_table->selectedRows();
    std::vector<fs::path> folders;
    const std::optional<Setup>& open = m_workspace.project().setup;
    int row = 0;
    for (const Run& run : m_workspace.project().runs) {
        const bool wanted = selected.size() < 2 ? open && run.setup.hasSameModel(*open)
                                                : std::ranges::binary_search(selected, row++);
        if (const fs::path& folder = run.options.destination.folder; wanted && run.report) {
            const std::string file =
                run.setup.recipe.layout->modelFile(run.setup.backend->info().extension());
            folders.push_back(run.options.inPlace ? folder / file : folder);
        }
    }
    return folders;
}

} // namespace bitpress::ui
