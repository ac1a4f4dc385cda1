#include "ui/main_window.h"

#include "ui/data/data_dialog.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/factory_chooser.h"
#include "ui/dialogs/python_dialog.h"
#include "ui/dialogs/search_dialog.h"
#include "ui/panels/checkpoint_panel.h"
#include "ui/panels/error_banner.h"
#include "ui/panels/inspector_panel.h"
#include "ui/panels/module_panel.h"
#include "ui/panels/progress_strip.h"
#include "ui/panels/results_panel.h"
#include "ui/panels/start_page.h"
#include "ui/recipe_bar.h"
#include "ui/repair_menu.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QDockWidget>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView geometryKey("geometry");

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace), m_checkpoints(new CheckpointPanel(workspace))
{
    PythonDialog::applySavedChoice();
    setWindowIcon(theme::icon("bitpress"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    createPanels();
    createActions();
    for (QLineEdit* field : findChildren<QLineEdit*>()) {
        field->installEventFilter(this);
    }
    resize(1280, 800);
    restoreGeometry(QSettings().value(geometryKey).toByteArray());
}

/// On X11 a text field would take Ctrl+D and Ctrl+E for editing.
bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
        if (keys == (Qt::CTRL | Qt::Key_D) || keys == (Qt::CTRL | Qt::Key_E)) {
            return true;
        }
    }
    return QMainWindow::eventFilter(watched, event);
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* panel,
                                 Qt::DockWidgetArea area)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::createPanels()
{
    auto* start = new StartPage(m_workspace);
    auto* modules = new ModulePanel(m_workspace);
    auto* pages = new QStackedWidget;
    pages->addWidget(start);
    pages->addWidget(modules);
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(new ErrorBanner(m_workspace, Workspace::Area::Model));
    layout->addWidget(pages, 1);
    setCentralWidget(centre);

    QDockWidget* browser =
        addDock("checkpointDock", tr("Checkpoints"), m_checkpoints, Qt::LeftDockWidgetArea);
    resizeDocks({browser}, {m_checkpoints->fullWidth()}, Qt::Horizontal);
    QDockWidget* inspector =
        addDock("layerDock", tr("Layer"), new InspectorPanel(m_workspace), Qt::RightDockWidgetArea);
    QDockWidget* results = addDock("resultsDock", tr("Results"), new ResultsPanel(m_workspace),
                                   Qt::BottomDockWidgetArea);
    inspector->hide();
    results->hide();
    statusBar()->addWidget(new ProgressStrip(m_workspace), 1);

    connect(start, &StartPage::fileRequested, this, &MainWindow::chooseModelFile);
    connect(start, &StartPage::folderRequested, this, &MainWindow::chooseModelFolder);
    connect(&m_workspace, &Workspace::modelChanged, this, [=, this] {
        setWindowTitle(m_workspace.title());
        const bool first = pages->currentWidget() != modules;
        pages->setCurrentWidget(modules);
        inspector->show();
        results->show();
        if (first) { // the browser gives up the room that it had on the first screen
            resizeDocks(
                {browser, inspector},
                {m_checkpoints->sizeHint().width(), inspector->widget()->sizeHint().width()},
                Qt::Horizontal);
        }
    });
    connect(&m_workspace, &Workspace::consentNeeded, this, &MainWindow::askForConsent);
}

void MainWindow::createActions()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    auto* open = new QMenu(this);
    open->addAction(tr("Open a &Checkpoint…"), QKeySequence::Open, this,
                    &MainWindow::chooseModelFile);
    open->addAction(tr("Open a Model Fol&der or Bundle…"), this, &MainWindow::chooseModelFolder);
    open->addAction(tr("Open from the &Hub…"), this, &MainWindow::chooseHubName);
    open->addAction(tr("Open the &Example"), &m_workspace, &Workspace::openExample);
    open->addAction(tr("Open a Model from &Python Code…"), this, [this] {
        chooseFactory(this, [this](const QString& factory) { m_workspace.open(factory); });
    });
    file->addActions(open->actions());
    file->addSeparator();
    QAction* loadRecipe =
        file->addAction(tr("&Load Recipe…"), this, [this] { chooseRecipe(false); });
    QAction* saveRecipe = file->addAction(tr("&Save Recipe…"), QKeySequence::Save, this,
                                          [this] { chooseRecipe(true); });
    file->addSeparator();
    file->addAction(tr("P&ython Interpreter…"), this,
                    [this] { showDialog(new PythonDialog(this)); })
        ->setObjectName("python");
    file->addSeparator();
    file->addAction(tr("&Quit"), QKeySequence::Quit, this, &QWidget::close);

    QMenu* work = menuBar()->addMenu(tr("&Compress"));
    QAction* samples = work->addAction(theme::icon("data"), tr("&Data…"), Qt::CTRL | Qt::Key_D,
                                       this, [this] { chooseSamples(); });
    QAction* calibrate =
        work->addAction(theme::icon("play"), tr("&Calibrate"), Qt::CTRL | Qt::Key_R, this,
                        [this] { withSamples([this] { m_workspace.calibrate(); }); });
    QAction* diagnose =
        work->addAction(theme::icon("diagnose"), tr("D&iagnose"), Qt::CTRL | Qt::Key_I, this,
                        [this] { withSamples([this] { m_workspace.diagnose(); }); });
    QAction* search = work->addAction(theme::icon("target"), tr("&Auto…"), this, [this] {
        withSamples([this] { showDialog(new SearchDialog(m_workspace, this)); });
    });
    QAction* exportBundle =
        work->addAction(theme::icon("export"), tr("&Export…"), Qt::CTRL | Qt::Key_E, this, [this] {
            const auto ask = [this] { showDialog(new ExportDialog(m_workspace, this)); };
            m_workspace.plan()->needsSamples() ? withSamples(ask) : ask();
        });
    work->addSeparator();
    QAction* repairs = work->addMenu(new RepairMenu(m_workspace, this));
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

    QToolBar* bar = addToolBar(tr("Steps"));
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QAction* openButton = bar->addAction(theme::icon("open"), tr("Open"));
    openButton->setMenu(open);
    qobject_cast<QToolButton*>(bar->widgetForAction(openButton))
        ->setPopupMode(QToolButton::InstantPopup);
    bar->addAction(samples);
    bar->addSeparator();
    bar->addWidget(new RecipeBar(m_workspace));
    bar->addSeparator();
    bar->addActions({calibrate, diagnose, search, exportBundle});

    const auto enable = [=, this] {
        for (QAction* action : {samples, calibrate, diagnose, search, exportBundle, repairs,
                                loadRecipe, saveRecipe}) {
            action->setEnabled(m_workspace.canWork());
        }
    };
    connect(&m_workspace, &Workspace::activityChanged, this, enable);
    enable();
}

void MainWindow::chooseModelFile()
{
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Open a model"), {},
                                     tr("Checkpoints (*.pt2 *.safetensors *.index.json *.pt *.pth "
                                        "*.pth.tar *.bin *.ckpt *.onnx);;All files (*)"));
    if (!path.isEmpty()) {
        m_workspace.open(path);
    }
}

void MainWindow::chooseModelFolder()
{
    const QString path =
        QFileDialog::getExistingDirectory(this, tr("Open a model folder or a bundle"));
    if (!path.isEmpty()) {
        m_workspace.open(path);
    }
}

void MainWindow::chooseHubName()
{
    const QString name =
        QInputDialog::getText(this, tr("Open from the Hugging Face hub"),
                              tr("The model's name, such as timm/resnet18.a1_in1k"));
    if (!name.trimmed().isEmpty()) {
        m_workspace.openFromHub(name);
    }
}

void MainWindow::chooseRecipe(bool toSave)
{
    const QString filter = toSave
                               ? tr("Recipes (*.json)")
                               : tr("Recipes and VersatIL's configurations (*.json *.yaml *.yml)");
    const QString path = toSave
                             ? QFileDialog::getSaveFileName(this, tr("Save the recipe"),
                                                            QStringLiteral("recipe.json"), filter)
                             : QFileDialog::getOpenFileName(this, tr("Load a recipe"), {}, filter);
    if (!path.isEmpty()) {
        toSave ? m_workspace.saveRecipe(toPath(path)) : m_workspace.loadRecipe(toPath(path));
    }
}

void MainWindow::askForConsent(const Error& reason, const std::function<void()>& goOn)
{
    auto* box = new QMessageBox(QMessageBox::Warning, tr("Run this model's code?"), {},
                                QMessageBox::Cancel, this);
    box->setTextFormat(Qt::PlainText);
    box->setText(translated(reason.cause()) + QStringLiteral("\n\n") +
                 tr("It could read, change or send any of your files. Go on only if you trust its "
                    "authors."));
    QPushButton* agree = box->addButton(tr("Run the code"), QMessageBox::DestructiveRole);
    agree->setObjectName("trustCode");
    box->setDefaultButton(QMessageBox::Cancel);
    connect(agree, &QPushButton::clicked, this, goOn);
    showDialog(box);
}

void MainWindow::showDialog(QDialog* dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void MainWindow::chooseSamples(const std::function<void()>& next)
{
    auto* dialog = new DataDialog(m_workspace, this);
    if (next) {
        connect(dialog, &QDialog::accepted, this, next, Qt::QueuedConnection);
    }
    showDialog(dialog);
}

void MainWindow::withSamples(const std::function<void()>& next)
{
    m_workspace.sampleChoice().calibration.empty() ? chooseSamples(next) : next();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_workspace.stop();
    QSettings().setValue(geometryKey, saveGeometry());
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!draggedPath(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_checkpoints->take(draggedPath(*event));
}

} // namespace bitpress::ui
