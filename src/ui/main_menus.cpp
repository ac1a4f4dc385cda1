#include "ui/main_menus.h"

#include "ui/data/data_dialog.h"
#include "ui/dialogs/about_dialog.h"
#include "ui/dialogs/devices_dialog.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/factory_chooser.h"
#include "ui/dialogs/python_dialog.h"
#include "ui/dialogs/search_dialog.h"
#include "ui/dialogs/settings_dialog.h"
#include "ui/main_window.h"
#include "ui/project/project_keeper.h"
#include "ui/project/recent_files.h"
#include "ui/project/recipe_history.h"
#include "ui/recipe_bar.h"
#include "ui/repair_menu.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QDockWidget>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QRegularExpression>
#include <QToolBar>
#include <QToolButton>

namespace bitpress::ui {
namespace {

void focusInside(QDockWidget* dock)
{
    dock->show();
    dock->raise();
    QWidget* panel = dock->widget();
    for (QWidget* part : QList{panel} + panel->findChildren<QWidget*>()) {
        if (part->isVisibleTo(dock) && part->isEnabled() &&
            part->focusPolicy() >= Qt::StrongFocus) {
            part->setFocus(Qt::ShortcutFocusReason);
            return;
        }
    }
}

} // namespace

MainMenus::MainMenus(Workspace& workspace, MainWindow& window)
    : QObject(&window), m_workspace(workspace), m_window(&window)
{
    QMenu* opening = createFileMenu();
    createEditMenu();
    createToolBar(opening, createWorkMenu());
    createViewMenu();
    window.menuBar()
        ->addMenu(tr("&Help"))
        ->addAction(tr("&About Bitpress"), this, [this] { showDialog(new AboutDialog(m_window)); })
        ->setObjectName("about");
}

void MainMenus::enableWhen(const QList<QAction*>& actions, const std::function<bool()>& condition)
{
    const auto enable = [=] {
        for (QAction* action : actions) {
            action->setEnabled(condition());
        }
    };
    connect(&m_workspace.jobs(), &Jobs::activityChanged, this, enable);
    enable();
}

QMenu* MainMenus::createFileMenu()
{
    auto* open = new QMenu(m_window);
    open->addAction(tr("Open a &Checkpoint…"), QKeySequence::Open, this,
                    &MainMenus::chooseModelFile);
    open->addAction(tr("Open a Model Fol&der or Bundle…"), this, &MainMenus::chooseModelFolder);
    open->addAction(tr("Open from the &Hub…"), Qt::CTRL | Qt::Key_H, this,
                    &MainMenus::chooseHubName);
    open->addAction(tr("Open the &Example"), &m_workspace, &Workspace::openExample);
    open->addAction(tr("Open a Model from &Python Code…"), this, [this] {
        chooseFactory(m_window, [this](const QString& factory) { m_workspace.open(factory); });
    });
    open->addSeparator();
    open->addAction(tr("&Open a Project…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
                    [this] { chooseProject(false); });
    QMenu* recent = open->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });

    QMenu* file = m_window->menuBar()->addMenu(tr("&File"));
    file->addActions(open->actions());
    file->addSeparator();
    QAction* save = file->addAction(tr("&Save the Project"), QKeySequence::Save, this, [this] {
        ProjectKeeper& keeper = m_window->keeper();
        keeper.file().isEmpty() || isUnsaved(keeper.file()) ? chooseProject(true)
                                                            : keeper.saveAs(keeper.file());
    });
    QAction* saveAs = file->addAction(tr("Save the Project &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S,
                                      this, [this] { chooseProject(true); });
    QAction* close = file->addAction(tr("Close the Pro&ject"), QKeySequence::Close, this,
                                     [this] { m_workspace.openProject({}); });
    close->setObjectName("closeProject");
    QMenu* models = file->addMenu(tr("Other &Models of the Project"));
    models->setObjectName("otherModels");
    connect(models, &QMenu::aboutToShow, this, [this, models] { listOtherModels(*models); });
    file->addSeparator();
    QAction* loadRecipe =
        file->addAction(tr("&Load Recipe…"), this, [this] { chooseRecipe(false); });
    QAction* saveRecipe =
        file->addAction(tr("Sa&ve Recipe…"), this, [this] { chooseRecipe(true); });
    file->addSeparator();
    file->addAction(tr("P&ython Interpreter…"), this,
                    [this] { showDialog(new PythonDialog(m_window)); })
        ->setObjectName("python");
    file->addAction(tr("&Devices…"), this, [this] { showDialog(new DevicesDialog(m_window)); })
        ->setObjectName("devices");
    file->addAction(tr("Se&ttings…"), Qt::CTRL | Qt::Key_Comma, this,
                    [this] { showDialog(new SettingsDialog(m_window)); })
        ->setObjectName("settings");
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, m_window, &QWidget::close);
    enableWhen({save, saveAs, close}, [this] { return m_workspace.project().setup.has_value(); });
    enableWhen({loadRecipe, saveRecipe}, [this] { return m_workspace.sourceModel() != nullptr; });
    return open;
}

void MainMenus::listRecent(QMenu& menu)
{
    menu.clear();
    for (const RecentFile& file : recentFiles()) {
        menu.addAction(QString(file.title).replace(u'&', QStringLiteral("&&")), this,
                       [this, file] { m_window->open(file.path); });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("Nothing yet"))->setEnabled(false);
    }
}

void MainMenus::listOtherModels(QMenu& menu)
{
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    const std::vector<Setup>& others = m_workspace.project().otherModels;
    if (others.empty()) {
        menu.addAction(tr("Once there is a run, each model that you open joins it"))
            ->setEnabled(false);
        return;
    }
    auto* removing = new QMenu(tr("&Take Out, with Its Runs"), &menu);
    for (const Setup& other : others) {
        const QString title = toQString(other.source).replace(u'&', QStringLiteral("&&"));
        menu.addAction(title, this, [this, other] { m_workspace.openModelOfProject(other); });
        removing->addAction(title, this, [this, other] { m_workspace.removeModel(other); });
    }
    menu.addSeparator();
    menu.addMenu(removing);
}

void MainMenus::createEditMenu()
{
    const auto* history = new RecipeHistory(m_workspace, this);
    QMenu* edit = m_window->menuBar()->addMenu(tr("&Edit"));
    QAction* undo = edit->addAction(tr("&Undo the Change to the Recipe"), QKeySequence::Undo,
                                    history, &QUndoStack::undo);
    QAction* redo = edit->addAction(tr("&Redo"), history, &QUndoStack::redo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(history, &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
    connect(history, &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
}

QList<QAction*> MainMenus::createWorkMenu()
{
    QMenu* work = m_window->menuBar()->addMenu(tr("&Compress"));
    QAction* samples = work->addAction(theme::icon("data"), tr("&Data…"), Qt::CTRL | Qt::Key_D,
                                       this, [this] { chooseSamples(); });
    QAction* calibrate =
        work->addAction(theme::icon("play"), tr("&Calibrate"), Qt::CTRL | Qt::Key_R, this, [this] {
            const auto start = [this] { m_workspace.previews().calibrate(); };
            m_workspace.lacksSamples() ? chooseSamples(start) : start();
        });
    QAction* diagnose =
        work->addAction(theme::icon("diagnose"), tr("D&iagnose"), Qt::CTRL | Qt::Key_I, this,
                        [this] { withSamples([this] { m_workspace.analysis().diagnose(); }); });
    QAction* search =
        work->addAction(theme::icon("target"), tr("&Auto…"), Qt::CTRL | Qt::Key_U, this, [this] {
            withSamples([this] { showDialog(new SearchDialog(m_workspace, m_window)); });
        });
    QAction* exportBundle =
        work->addAction(theme::icon("export"), tr("&Export…"), Qt::CTRL | Qt::Key_E, this, [this] {
            const auto ask = [this] { showDialog(new ExportDialog(m_workspace, m_window)); };
            m_workspace.plan()->needsSamples() && m_workspace.lacksSamples() ? withSamples(ask)
                                                                             : ask();
        });
    QAction* compare = work->addAction(theme::icon("compare"), tr("Co&mpare…"),
                                       Qt::CTRL | Qt::Key_M, m_window, &MainWindow::showComparison);
    work->addSeparator();
    QAction* repairs = work->addMenu(new RepairMenu(m_workspace, m_window));
    diagnose->setObjectName("diagnose");
    diagnose->setToolTip(tr("Rank the layers by the error that each causes, and say why"));
    search->setObjectName("auto");
    search->setToolTip(tr("Find the smallest or fastest model that keeps to a budget"));
    samples->setObjectName("data");
    samples->setToolTip(tr("Choose the calibration and evaluation samples"));
    calibrate->setObjectName("calibrate");
    calibrate->setToolTip(tr("Find the activations' ranges, and plot the accuracy meanwhile"));
    exportBundle->setObjectName("export");
    exportBundle->setToolTip(tr("Write, verify and measure a bundle"));

    compare->setObjectName("compare");
    compare->setToolTip(tr("Measure the model, its runs and any other files side by side"));
    enableWhen({samples, calibrate, diagnose, search}, [this] { return m_workspace.canWork(); });
    // An export can join the queue while other work runs.
    enableWhen({exportBundle, repairs},
               [this] { return m_workspace.sourceModel() && !m_workspace.jobs().isOpening(); });
    return {samples, calibrate, diagnose, search, exportBundle, compare};
}

void MainMenus::createViewMenu()
{
    QMenu* view = m_window->menuBar()->addMenu(tr("&View"));
    QMenu* panels = view->addMenu(tr("&Panels"));
    view->addAction(tr("&Reset the Layout"), m_window, &MainWindow::resetLayout)
        ->setObjectName("resetLayout");
    view->addSeparator();
    int key = Qt::Key_1;
    for (QDockWidget* dock : m_window->docks()) {
        panels->addAction(dock->toggleViewAction());
        view->addAction(tr("Go to %1").arg(dock->windowTitle()),
                        Qt::CTRL | static_cast<Qt::Key>(key++), dock,
                        [dock] { focusInside(dock); });
    }
}

void MainMenus::createToolBar(QMenu* opening, const QList<QAction*>& steps)
{
    QToolBar* bar = m_window->addToolBar(tr("Steps"));
    bar->setObjectName("steps");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QAction* open = bar->addAction(theme::icon("open"), tr("Open"));
    open->setMenu(opening);
    qobject_cast<QToolButton*>(bar->widgetForAction(open))->setPopupMode(QToolButton::InstantPopup);
    // Chinese puts a menu's access key in brackets, which mean nothing on a button.
    static const QRegularExpression accessKey(QStringLiteral(R"(\(\w\))"));
    for (QAction* step : steps) {
        step->setIconText(step->iconText().remove(accessKey));
    }
    bar->addAction(steps.front());
    bar->addSeparator();
    bar->addWidget(new RecipeBar(m_workspace));
    bar->addSeparator();
    bar->addActions(steps.mid(1));
}

void MainMenus::chooseProject(bool toSave)
{
    auto* dialog = new QFileDialog(m_window, toSave ? tr("Save the project") : tr("Open a project"),
                                   {}, tr("Projects (*.bitpress)"));
    dialog->setAcceptMode(toSave ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->setFileMode(toSave ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
    dialog->setDefaultSuffix(QLatin1StringView(Project::ending));
    dialog->setSidebarUrls(dialog->sidebarUrls() << QUrl::fromLocalFile(unsavedFolder()));
    if (toSave) {
        dialog->selectFile(m_workspace.title() + QLatin1StringView(Project::ending));
    }
    connect(dialog, &QFileDialog::fileSelected, &m_window->keeper(),
            toSave ? &ProjectKeeper::saveAs : &ProjectKeeper::open, Qt::QueuedConnection);
    showDialog(dialog);
}

void MainMenus::chooseModelFile()
{
    const QString path =
        QFileDialog::getOpenFileName(m_window, tr("Open a model"), {},
                                     tr("Checkpoints (*.pt2 *.safetensors *.index.json *.pt *.pth "
                                        "*.pth.tar *.bin *.ckpt *.onnx);;All files (*)"));
    if (!path.isEmpty()) {
        m_workspace.open(path);
    }
}

void MainMenus::chooseModelFolder()
{
    const QString path =
        QFileDialog::getExistingDirectory(m_window, tr("Open a model folder or a bundle"));
    if (!path.isEmpty()) {
        m_workspace.open(path);
    }
}

void MainMenus::chooseHubName()
{
    const QString name =
        QInputDialog::getText(m_window, tr("Open from the Hugging Face hub"),
                              tr("The model's name, such as timm/resnet18.a1_in1k"));
    if (!name.trimmed().isEmpty()) {
        m_workspace.openFromHub(name);
    }
}

void MainMenus::chooseRecipe(bool toSave)
{
    QStringList patterns{QStringLiteral("*.json")};
    for (const auto& [name, integration] :
         toSave ? Choices<const Integration*>() : integrations()) {
        for (const std::string& ending : integration->info().recipeEndings) {
            patterns << toQString("*" + ending);
        }
    }
    const QString filter = tr("Recipes (%1)").arg(patterns.join(u' '));
    const QString path =
        toSave ? QFileDialog::getSaveFileName(m_window, tr("Save the recipe"),
                                              QStringLiteral("recipe.json"), filter)
               : QFileDialog::getOpenFileName(m_window, tr("Load a recipe"), {}, filter);
    if (!path.isEmpty()) {
        toSave ? m_workspace.saveRecipe(toPath(path)) : m_workspace.loadRecipe(toPath(path));
    }
}

void MainMenus::showDialog(QDialog* dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void MainMenus::chooseSamples(const std::function<void()>& next)
{
    auto* dialog = new DataDialog(m_workspace, m_window);
    if (next) {
        connect(dialog, &QDialog::accepted, this, next, Qt::QueuedConnection);
    }
    showDialog(dialog);
}

void MainMenus::withSamples(const std::function<void()>& next)
{
    m_workspace.sampleChoice().calibration.empty() ? chooseSamples(next) : next();
}

} // namespace bitpress::ui
