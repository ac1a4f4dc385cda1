#include "engine/core/scratch_folder.h"
#include "ui/compare/compare_window.h"
#include "ui/compare/sample_browser.h"
#include "ui/data/data_dialog.h"
#include "ui/driver.h"
#include "ui/views/svg_panels.h"

#include <QMessageBox>
#include <QTabWidget>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

/// Exports the open model, compares it with its bundle, and turns to the samples.
bool showComparedSamples(Driver& driver, const fs::path& bundle)
{
    driver.exportTo(bundle);
    driver.waitForRuns();
    driver.clickTool("compare");
    const CompareSession& session = driver.find<CompareWindow>()->session();
    driver.click("startComparison");
    auto* tabs = driver.find<QTabWidget>("compareTabs");
    tabs->setCurrentWidget(driver.find<SampleBrowser>());
    return QTest::qWaitFor([&] { return !session.isBusy(); }, patience) && session.comparison();
}

} // namespace

class TasksTest : public QObject {
    Q_OBJECT

private slots:
    void masksAreDrawnOverThePhotoForEachModel()
    {
        const ScratchFolder folder;
        Driver driver;
        QVERIFY(driver.open(fixture("tasks/segmenter.pt2"), fixture("images")));
        QVERIFY(showComparedSamples(driver, folder.path() / "bundle"));
        auto* panels = driver.find<SvgPanels>("samplePanels");
        QCOMPARE(panels->count(), 2);
        const QImage drawn = panels->grab().toImage();
        QCOMPARE_NE(drawn.pixel(40, 80), drawn.pixel(60, 120)); // the photo is noise
    }

    void aTypedMetricScoresThePlotTheRunAndTheComparison()
    {
        const ScratchFolder folder;
        Driver driver;
        QVERIFY(driver.open(fixture("tasks/regressor.pt2"), fixture("tasks/rows.csv")));
        driver.clickTool("data");
        driver.type("metric", fixture("tasks/metric.py:near"));
        driver.find<DataDialog>()->accept();
        QVERIFY(driver.calibrateUntilFirstPoint() && driver.waitUntilIdle());
        const Quality& plotted = driver.workspace.previews().preview().points.back().quality;
        QVERIFY(plotted.change && plotted.scores.at(0).metric->name == "near");

        QVERIFY(showComparedSamples(driver, folder.path() / "bundle"));
        const Comparison& comparison = *driver.find<CompareWindow>()->session().comparison();
        QCOMPARE(comparison.models.at(1).evaluation.quality.scores.at(1).metric->name, "r2");
        QCOMPARE(comparison.predictions.size(), 80);

        driver.workspace.project().save(folder.path() / "work.bitpress");
        const Project saved = Project::load(folder.path() / "work.bitpress");
        QCOMPARE(saved.namedCode(), std::vector{fixture("tasks/metric.py:near").string()});
        QCOMPARE(saved.runs.at(0).report.value().evaluation.value().quality.scores.at(0).metric,
                 plotted.scores.at(0).metric);
    }

    void aRecipesMetricWaitsForConsent()
    {
        const ScratchFolder folder;
        writeFile(folder.path() / "recipe.json", R"({"data": {"metric": "theirs.py:score"}})");
        Driver driver;
        QVERIFY(driver.open(fixture("tasks/regressor.pt2"), fixture("tasks/rows.csv")));
        driver.workspace.loadRecipe(folder.path() / "recipe.json");
        VERIFY_CONTAINS(driver.find<QMessageBox>()->text(), "theirs.py:score");
        QCOMPARE(driver.workspace.recipe().data.metric, "");
        driver.click("trustCode");
        QCOMPARE(driver.workspace.recipe().data.metric, "theirs.py:score");
    }
};

const Registration registeredTasksTest(create<TasksTest>);

#include "tasks_test.moc"
