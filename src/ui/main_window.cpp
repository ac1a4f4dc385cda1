#include "ui/main_window.h"

#include "ui/compare/compare_form.h"
#include "ui/compare/compare_window.h"
#include "ui/dialogs/consent_box.h"
#include "ui/dialogs/python_dialog.h"
#include "ui/main_menus.h"
#include "ui/panels/checkpoint_panel.h"
#include "ui/panels/error_banner.h"
#include "ui/panels/inspector_panel.h"
#include "ui/panels/log_panel.h"
#include "ui/panels/module_panel.h"
#include "ui/panels/progress_strip.h"
#include "ui/panels/results_panel.h"
#include "ui/panels/runs_panel.h"
#include "ui/panels/start_page.h"
#include "ui/project/project_keeper.h"
#include "ui/project/recent_files.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QDockWidget>
#include <QDragEnterEvent>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView geometryKey("geometry");
constexpr QLatin1StringView layoutKey("layout");
constexpr int resultsHeight = 250; // pixels

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace), m_keeper(new ProjectKeeper(workspace, this)),
      m_checkpoints(new CheckpointPanel(workspace)), m_runs(new RunsPanel(workspace))
{
    PythonDialog::applySavedChoice();
    setWindowIcon(theme::icon("bitpress"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    theme::resizeWithinScreen(this, {1280, 800});
    restoreGeometry(QSettings().value(geometryKey).toByteArray());
    createPanels();
    resetLayout();
    for (QLineEdit* field : findChildren<QLineEdit*>()) {
        field->installEventFilter(this);
    }
    connect(m_keeper, &ProjectKeeper::fileChanged, this, &MainWindow::showTitle);
    connect(&workspace, &Workspace::modelChanged, this, &MainWindow::showModelOrStart);
    connect(&workspace.jobs(), &Jobs::consentNeeded, this,
            [this](const Error& reason, const std::function<void()>& goOn) {
                askForConsent(this, reason.cause(), goOn);
            });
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

void MainWindow::addDock(const char* name, const QString& title, QWidget* panel)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(panel);
    m_docks.append(dock);
    // A tabbed dock hides its title bar, since the tab already names it.
    const auto fitTitle = [this, dock] {
        const bool isTab = !dock->isFloating() && !tabifiedDockWidgets(dock).isEmpty();
        if (QWidget* before = dock->titleBarWidget(); isTab != (before != nullptr)) {
            dock->setTitleBarWidget(isTab ? new QWidget : nullptr);
            delete before;
        }
    };
    connect(dock, &QDockWidget::visibilityChanged, this, fitTitle, Qt::QueuedConnection);
}

void MainWindow::createPanels()
{
    auto* start = new StartPage(m_workspace);
    auto* modules = new ModulePanel(m_workspace);
    auto* pages = new QStackedWidget;
    pages->addWidget(start);
    pages->addWidget(modules);
    auto* banner = new ErrorBanner(m_workspace, ErrorArea::Model);
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(banner);
    layout->addWidget(pages, 1);
    setCentralWidget(centre);

    auto* log = new LogPanel(m_workspace);
    addDock("checkpointDock", tr("Checkpoints"), m_checkpoints);
    addDock("layerDock", tr("Layer"), new InspectorPanel(m_workspace));
    addDock("resultsDock", tr("Results"), new ResultsPanel(m_workspace));
    addDock("runsDock", tr("Runs"), m_runs);
    addDock("logDock", tr("Log"), log);
    statusBar()->addWidget(new ProgressStrip(m_workspace), 1);
    const auto* menus = new MainMenus(m_workspace, *this);

    connect(m_checkpoints, &CheckpointPanel::foundCheckpoints, this, [this] {
        if (!m_showsModel) { // there is room for all its columns
            resizeDocks({m_docks[BrowserDock]}, {m_checkpoints->fullWidth()}, Qt::Horizontal);
        }
    });
    connect(start, &StartPage::fileRequested, menus, &MainMenus::chooseModelFile);
    connect(start, &StartPage::folderRequested, menus, &MainMenus::chooseModelFolder);
    connect(start, &StartPage::recentChosen, this, &MainWindow::open);
    connect(m_keeper, &ProjectKeeper::failed, banner, &ErrorBanner::showError);
    connect(m_keeper, &ProjectKeeper::failed, log, &LogPanel::logError);
    connect(&m_workspace, &Workspace::modelChanged, this,
            [=, this] { pages->setCurrentIndex(m_workspace.tree() != nullptr ? 1 : 0); });
    connect(&m_workspace.jobs(), &Jobs::failed, this, [this](ErrorArea area) {
        if (area == ErrorArea::Work) { // reveal the dock that holds the error banner
            m_docks[ResultsDock]->show();
            m_docks[ResultsDock]->raise();
        }
    });
    connect(&m_workspace.jobs(), &Jobs::activityChanged, this, [this] {
        using enum Activity;
        const Activity activity = m_workspace.jobs().activity();
        if (activity == Calibrating || activity == Diagnosing || activity == Searching) {
            m_docks[ResultsDock]->raise(); // shows the live plots
        }
    });
}

void MainWindow::resetLayout()
{
    for (QDockWidget* dock : m_docks) {
        dock->setFloating(false);
        addDockWidget(dock == m_docks[BrowserDock] ? Qt::LeftDockWidgetArea
                      : dock == m_docks[LayerDock] ? Qt::RightDockWidgetArea
                                                   : Qt::BottomDockWidgetArea,
                      dock);
    }
    tabifyDockWidget(m_docks[ResultsDock], m_docks[RunsDock]);
    tabifyDockWidget(m_docks[RunsDock], m_docks[LogDock]);
    for (QDockWidget* dock : m_docks) {
        dock->setVisible(m_showsModel || dock == m_docks[BrowserDock]);
    }
    m_docks[ResultsDock]->raise();
    resizeDocks(
        {m_docks[BrowserDock], m_docks[LayerDock]},
        {m_checkpoints->sizeHint().width(), m_docks[LayerDock]->widget()->sizeHint().width()},
        Qt::Horizontal);
    resizeDocks({m_docks[ResultsDock]}, {resultsHeight}, Qt::Vertical);
}

void MainWindow::saveLayout()
{
    if (m_showsModel) {
        QSettings().setValue(layoutKey, saveState());
    }
}

void MainWindow::showModelOrStart()
{
    showTitle();
    const bool hasModel = m_workspace.tree() != nullptr;
    if (hasModel != m_showsModel) {
        saveLayout();
        m_showsModel = hasModel;
        if (!hasModel || !restoreState(QSettings().value(layoutKey).toByteArray())) {
            resetLayout();
        }
    }
}

void MainWindow::showTitle()
{
    const QString& file = m_keeper->file();
    const QString model = m_workspace.title();
    setWindowTitle(file.isEmpty() || isUnsaved(file)
                       ? model
                       : tr("%1 (%2)").arg(QFileInfo(file).fileName(), model));
}

void MainWindow::open(const QString& source)
{
    isProject(source) ? m_keeper->open(source) : m_workspace.open(source);
}

void MainWindow::showComparison()
{
    if (m_compare == nullptr) {
        m_compare = new CompareWindow(this);
        connect(&m_workspace.jobs(), &Jobs::activityChanged, m_compare, [this] {
            m_compare->setMachineBusy(m_workspace.jobs().activity() != Activity::Idle);
        });
    }
    if (const std::optional<Setup>& setup = m_workspace.project().setup) {
        const auto& [calibration, evaluation, holdOut] = setup->samples;
        ComparisonRequest request{{setup->source},
                                  {setup->opening, evaluation.empty() ? calibration : evaluation,
                                   setup->recipe.data, setup->recipe.batchSize}};
        for (const fs::path& bundle : m_runs->bundlesToCompare()) {
            request.sources.push_back(bundle.string());
        }
        m_compare->form().fillIn(request, calibration);
    }
    if (m_workspace.exported() && !m_workspace.sourceModel()) {
        m_compare->form().addSource(toQString(m_workspace.exported()->folder));
    }
    m_compare->setMachineBusy(m_workspace.jobs().activity() != Activity::Idle);
    m_compare->show();
    m_compare->raise();
    m_compare->activateWindow();
    if (m_workspace.jobs().isFree() && m_compare->hasSomethingNew()) {
        m_workspace.jobs().abandon(Activity::Previewing); // it would distort the times
        m_compare->compare();
    } else if (m_workspace.sourceModel() && m_workspace.sourceModel()->signature.generates &&
               !m_compare->form().isComplete()) {
        m_compare->showTabs();
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_workspace.jobs().stop();
    if (const std::optional<Error> error = m_keeper->flushOrKeepCopy()) {
        QMessageBox box(QMessageBox::Warning, tr("Close without saving the project?"), {},
                        QMessageBox::Close | QMessageBox::Cancel, this);
        box.setTextFormat(Qt::PlainText);
        box.setText(translated(error->cause()) + QStringLiteral("\n\n") +
                    translated(error->remedy()));
        box.setDefaultButton(QMessageBox::Cancel);
        if (box.exec() != QMessageBox::Close) {
            event->ignore();
            return;
        }
    }
    if (m_compare != nullptr) {
        m_compare->close();
    }
    QSettings().setValue(geometryKey, saveGeometry());
    saveLayout();
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!draggedPath(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const QString path = draggedPath(*event);
    isProject(path) ? open(path) : m_checkpoints->take(path);
}

} // namespace bitpress::ui
