#include "engine/algorithms/gptq/gptq.h"
#include "engine/backends/onnx/onnx_backend.h"
#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/core/scratch_folder.h"
#include "engine/recipe/presets.h"
#include "ui/driver.h"
#include "ui/project/moved_files_dialog.h"
#include "ui/project/project_keeper.h"
#include "ui/project/recent_files.h"
#include "ui/views/grid_view.h"

#include <QApplication>
#include <QClipboard>
#include <QMessageBox>
#include <QProcess>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

void actOnRun(Driver& driver, int run, const char* action)
{
    driver.find<GridView>("runs")->selectRows({run});
    driver.find<QAction>(action)->trigger();
}

Project projectOf(const std::string& source)
{
    Project project;
    project.setup.emplace().source = source;
    return project;
}

} // namespace

class RunsTest : public QObject {
    Q_OBJECT

private slots:
    void aProjectThatCannotBeSavedIsKeptElsewhereAndHoldsTheWindowOpen()
    {
        const ScratchFolder folder;
        const fs::path file = folder.path() / "disk/work.bitpress";
        Driver driver;
        QVERIFY(driver.open(fixture("stack.pt2"), fixture("stack.npz")));
        fs::create_directory(file.parent_path());
        driver.find<ProjectKeeper>()->saveAs(toQString(file));
        fs::rename(file.parent_path(), folder.path() / "unplugged");
        writeFile(file.parent_path(), "no longer a folder");
        driver.workspace.setBackend(pytorchBackend());

        QString said;
        QTimer::singleShot(0, &driver.window, [&] {
            said = driver.find<QMessageBox>()->text();
            driver.find<QMessageBox>()->button(QMessageBox::Cancel)->click();
        });
        QVERIFY(!driver.window.close());
        QVERIFY2(said.contains("Not a directory") && said.contains("among the recent files"),
                 qPrintable(said));
        QCOMPARE(Project::load(toPath(recentFiles().at(0).path)).setup->backend, pytorchBackend());
    }

    void queuedRunsKeepTheirOwnRecipes()
    {
        const ScratchFolder folder;
        Driver driver;
        const std::vector<Run>& runs = driver.workspace.project().runs;
        QVERIFY(driver.open(fixture("residual.pt2"), fixture("residual.npz")));
        Recipe untuned = driver.workspace.recipe();
        untuned.tune = false; // or a timing could give the repeated run another file
        driver.workspace.setRecipe(untuned);
        driver.exportTo(folder.path() / "static", "queueExport");
        driver.exportTo(folder.path() / "blocked", "queueExport");
        driver.workspace.editTargets("", [](Target& target) { target.scheme = Scheme::Float16; });
        driver.exportTo(folder.path() / "half", "queueExport");
        writeFile(folder.path() / "blocked", "in the way");
        QCOMPARE(runs.at(0).state, Run::State::Waiting);

        driver.find<QAction>("startQueue")->trigger();
        QVERIFY(driver.waitForRuns());
        QCOMPARE(Recipe::load(folder.path() / "static/recipe.json").targets[0].scheme,
                 Scheme::Int8Static);
        QCOMPARE(Recipe::load(folder.path() / "half/recipe.json").targets[0].scheme,
                 Scheme::Float16);
        QCOMPARE(runs.at(1).state, Run::State::Failed);
        VERIFY_CONTAINS(driver.find<GridView>("runs")->topLevelItem(1)->toolTip(1), "blocked");

        actOnRun(driver, 1, "deleteRun");
        actOnRun(driver, 0, "repeatRun");
        QVERIFY(driver.waitForRuns());
        QCOMPARE(runs.size(), 3);
        QCOMPARE(readFile(folder.path() / "static-2/model.onnx"),
                 readFile(folder.path() / "static/model.onnx"));
        actOnRun(driver, 0, "showRun");
        QCOMPARE(driver.workspace.recipe().targets[0].scheme, Scheme::Int8Static);
        QVERIFY(!driver.workspace.exported()->outdated);
    }

    void stopHoldsBackTheQueue()
    {
        const ScratchFolder folder;
        Driver driver;
        QVERIFY(driver.openExample());
        driver.workspace.queue().exportBundle({{folder.path() / "first"}});
        driver.workspace.queue().exportBundle({{folder.path() / "second"}});
        driver.click("stop");
        QVERIFY(driver.waitForRuns());
        QCOMPARE(driver.workspace.project().runs.at(0).state, Run::State::Stopped);
        QCOMPARE(driver.workspace.project().runs.at(1).state, Run::State::Waiting);
    }

    void theCopiedCommandWritesTheSameBytes()
    {
        const ScratchFolder folder;
        const fs::path bundle = folder.path() / "it's $(small)";
        Driver driver;
        QVERIFY(driver.open(fixture("residual.pt2"), fixture("residual.npz")));
        Recipe recipe;
        recipe.seed = 3;
        recipe.repairs.insert(gptq());
        driver.workspace.setRecipe(recipe);
        QVERIFY(driver.calibrateUntilFirstPoint() && driver.waitUntilIdle());
        driver.exportTo(bundle);
        QVERIFY(driver.waitForRuns());
        actOnRun(driver, 0, "copyCommand");

        const QString command = QApplication::clipboard()->text();
        QCOMPARE(QProcess::execute(
                     "sh", {"-c", "PATH=$0; " + command, QApplication::applicationDirPath()}),
                 0);
        QCOMPARE(readFile(bundle.string() + "-again/model.onnx"), readFile(bundle / "model.onnx"));
    }

    void unsavedWorkComesBackWithoutAClose()
    {
        const ScratchFolder folder;
        Recipe recipe;
        recipe.seed = 11;
        {
            Driver driver;
            QVERIFY(driver.open(fixture("residual.pt2"), fixture("residual.npz")));
            driver.workspace.setRecipe(recipe);
            driver.exportTo(folder.path() / "bundle");
            QVERIFY(driver.waitForRuns());
            driver.workspace.queue().renameRun(0, "the good one");
            QTRY_COMPARE(Project::load(toPath(driver.window.keeper().file())).runs.at(0).name,
                         "the good one");

            Driver second;
            second.window.open(driver.window.keeper().file());
            VERIFY_CONTAINS(second.visibleErrors(), "open in another Bitpress");
        }
        Driver driver;
        const RecentFile recent = recentFiles().at(0);
        VERIFY_CONTAINS(recent.title, "Unsaved work on residual.pt2");
        driver.window.open(recent.path);
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.workspace.recipe().seed, 11);
        QCOMPARE(driver.workspace.exported()->report.sizeBytes,
                 fs::file_size(folder.path() / "bundle/model.onnx"));

        const fs::path named = folder.path() / "named.bitpress";
        driver.window.keeper().saveAs(toQString(named));
        QVERIFY(!QFile::exists(recent.path));
        driver.find<QAction>("closeProject")->trigger();
        QVERIFY(driver.open(fixture("policy.pt2"), fixture("policy.npz")));
        QVERIFY(driver.workspace.project().runs.empty());
        driver.window.close();
        QCOMPARE(Project::load(named).setup->source, fixture("residual.pt2").string());
        QCOMPARE(Project::load(named).runs.size(), 1);
    }

    void theQueueRunsOnWhileAnotherModelJoinsTheProject()
    {
        const ScratchFolder folder;
        Driver driver;
        Workspace& workspace = driver.workspace;
        QVERIFY(driver.openExample());
        Recipe recipe;
        recipe.seed = 5;
        workspace.setRecipe(recipe);
        workspace.queue().exportBundle({{folder.path() / "first"}});
        workspace.queue().exportBundle({{folder.path() / "second"}});
        workspace.open(toQString(fixture("stack.pt2")));
        QCOMPARE(workspace.jobs().activity(), Activity::Exporting);
        QTRY_COMPARE_WITH_TIMEOUT(workspace.title(), "stack", patience);
        QVERIFY(driver.waitForRuns());
        QCOMPARE(std::ranges::count(workspace.project().runs, Run::State::Done, &Run::state), 2);
        QVERIFY(!workspace.exported());

        const fs::path file = folder.path() / "both.bitpress";
        driver.window.keeper().saveAs(toQString(file));
        const Project saved = Project::load(file);
        QCOMPARE(saved.otherModels.at(0).recipe.seed, 5);
        workspace.openModelOfProject(saved.otherModels.at(0));
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(workspace.exported()->folder, folder.path() / "second");
        QVERIFY(workspace.project().otherModels.empty()); // the other had neither runs nor samples

        QVERIFY(driver.open(fixture("stack.pt2"), fixture("stack.npz")));
        workspace.removeModel(saved.otherModels.at(0));
        QVERIFY(workspace.project().runs.empty() && workspace.project().otherModels.empty());
    }

    void plotsFillAfterAnExportAndComeBackWithTheProject()
    {
        qputenv("BITPRESS_KEEP_CALIBRATIONS", "1");
        const auto restore = qScopeGuard([] { qputenv("BITPRESS_KEEP_CALIBRATIONS", "0"); });
        const ScratchFolder folder;
        Driver driver;
        const Previews& previews = driver.workspace.previews();
        QVERIFY(driver.open(fixture("residual.pt2"), fixture("residual.npz")));
        driver.workspace.setRecipe({});
        driver.exportTo(folder.path() / "bundle");
        QVERIFY(driver.waitForRuns());
        const double sqnr = previews.preview().points.back().quality.sqnr.value;

        const Project project = driver.workspace.project();
        driver.workspace.openProject({});
        QVERIFY(!previews.isCalibrated());
        QStringList stages;
        connect(&driver.workspace.jobs(), &Jobs::progressed, this,
                [&](const Progress& progress) { stages += toQString(progress.text().text()); });
        driver.workspace.openProject(project);
        QVERIFY(driver.waitUntilIdle() && previews.isCalibrated());
        QCOMPARE(previews.preview().points.back().quality.sqnr.value, sqnr);
        QVERIFY(stages.filter("Calibrating").isEmpty() &&
                !stages.filter("an earlier calibration").isEmpty());
    }

    void aMovedModelIsAskedFor()
    {
        const ScratchFolder folder;
        const fs::path file = folder.path() / "a.bitpress";
        projectOf((folder.path() / "gone.pt2").string()).save(file);
        Driver driver;
        driver.window.open(toQString(file));
        driver.find<MovedFilesDialog>()->setNewPlace(toQString(fixture("residual.pt2")));
        QVERIFY(driver.waitUntilIdle() && driver.workspace.sourceModel());
        QTRY_COMPARE(Project::load(file).setup->source, fixture("residual.pt2").string());
    }

    void aProjectRunsNoCodeUnasked()
    {
        const ScratchFolder folder;
        projectOf(fixture("runs/net.py").string() + ":make").save(folder.path() / "a.bitpress");
        Driver driver;
        driver.window.open(toQString(folder.path() / "a.bitpress"));
        QVERIFY(driver.find<QAbstractButton>("trustCode") != nullptr);
        QCOMPARE(driver.workspace.jobs().activity(), Activity::Idle);
        QVERIFY(!driver.workspace.project().setup);
    }

    void recipeEditsAreUndoneAndRedone()
    {
        Driver driver;
        QVERIFY(driver.open(fixture("residual.pt2"), fixture("residual.npz")));
        auto* undo = driver.find<QAction>("undo");
        QVERIFY(!undo->isEnabled());
        driver.workspace.setTicked(driver.workspace.ticks().begin()->first, false);
        const Recipe unticked = driver.workspace.recipe();
        choose(driver.find<QComboBox>("format"), "PyTorch");

        undo->trigger();
        QVERIFY(driver.workspace.backend() == onnxBackend() &&
                driver.workspace.recipe() == unticked);
        undo->trigger();
        QVERIFY(driver.workspace.recipe() == presetNamed("default").recipe && !undo->isEnabled());
        driver.find<QAction>("redo")->trigger();
        QVERIFY(driver.workspace.recipe() == unticked);
    }
};

const Registration registeredRunsTest(create<RunsTest>);

#include "runs_test.moc"
