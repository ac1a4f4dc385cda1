#include "ui/dialogs/search_dialog.h"
#include "ui/driver.h"
#include "ui/models/module_tree_model.h"
#include "ui/plots/learning_plot.h"
#include "ui/plots/pareto_plot.h"
#include "ui/plots/ranking_plot.h"

#include <QAbstractItemModelTester>
#include <QDoubleSpinBox>
#include <QTemporaryDir>
#include <QTreeView>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void aDiagnosisFillsTheTreeAndOffersAFix()
    {
        Driver driver;
        auto* tree = driver.find<QTreeView>("modules");
        const QAbstractItemModelTester tester(tree->model());
        QVERIFY(driver.openExample());
        QList<int64_t> samplesShown;
        connect(&driver.workspace.analysis(), &Analysis::diagnosisChanged, this,
                [&] { samplesShown.append(driver.workspace.analysis().diagnosis().samples); });
        driver.clickTool("diagnose");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(samplesShown.first(), 4);
        QCOMPARE(samplesShown.last(), 256);

        const std::vector<DiagnosedLayer> layers = driver.workspace.analysis().diagnosis().layers;
        QCOMPARE(driver.workspace.selectedModule(), layers[0].sensitivity.modulePath);
        const QModelIndex harm =
            tree->currentIndex().siblingAtColumn(ModuleTreeModel::SensitivityColumn);
        QVERIFY(!tree->isColumnHidden(harm.column()));
        VERIFY_CONTAINS(driver.find<QLabel>("cause")->text(), harm.data().toString());

        auto* plot = driver.find<RankingPlot>();
        QVERIFY(plot->isVisible());
        plot->replot();
        QTest::mouseClick(plot, Qt::LeftButton, {},
                          {qRound(plot->xAxis->coordToPixel(2)), plot->axisRect()->bottom() - 2});
        QCOMPARE(driver.workspace.selectedModule(), layers[2].sensitivity.modulePath);

        const Recipe fixed = withFix(*driver.workspace.plan(), *driver.workspace.tree(),
                                     layers[2].sensitivity, layers[2].explanation->fix);
        QVERIFY(fixed != driver.workspace.recipe());
        driver.click("fix");
        QVERIFY(fixed == driver.workspace.recipe());
        QVERIFY(tree->isColumnHidden(harm.column())); // the scores were of another recipe
        QVERIFY(!plot->isVisible());
    }

    void thePreviewShowsWhatTheSlowRepairsGain()
    {
        Driver driver;
        QVERIFY(driver.openExample());
        choose(driver.find<QComboBox>("preset"), "Smallest");
        QVERIFY(driver.calibrateUntilFirstPoint() && driver.waitUntilIdle());
        const double nearest =
            driver.workspace.previews().preview().points.back().quality.sqnr.value;

        driver.find<QAction>("gptq")->trigger();
        QCOMPARE(driver.find<QComboBox>("preset")->currentIndex(), -1);
        QTRY_VERIFY_WITH_TIMEOUT(!driver.workspace.previews().preview().points.empty(), patience);
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.workspace.previews().preview().points.size(), 1);
        QCOMPARE_GT(driver.workspace.previews().preview().points.back().quality.sqnr.value,
                    nearest + 3);
    }

    void stoppingTheLearningExportsTheBestSoFar()
    {
        const QTemporaryDir folder;
        Driver driver;
        QVERIFY(driver.openExample());
        auto* minutes = driver.find<QDoubleSpinBox>("timeBudget");
        QVERIFY(!minutes->isVisible());
        choose(driver.find<QComboBox>("preset"), "Smallest, thorough");
        QTRY_VERIFY(minutes->isVisible());
        minutes->setValue(0.5);
        QCOMPARE(driver.workspace.recipe().timeBudget, 0.5);

        const Jobs& jobs = driver.workspace.jobs();
        driver.exportTo(toPath(folder.filePath("bundle")));
        QTRY_VERIFY(jobs.learning().size() > 1);
        QVERIFY(driver.find<LearningPlot>()->isVisible());
        QCOMPARE(driver.find<QAbstractButton>("stop")->text(), "Stop Learning");
        driver.click("stop");
        QCOMPARE(driver.find<QAbstractButton>("stop")->text(), "Stop");
        QVERIFY(driver.waitForRuns());

        QCOMPARE(driver.visibleErrors(), "");
        VERIFY_CONTAINS(toQString(readFile(toPath(folder.filePath("bundle/report.json")))),
                        "The learning was ended early");
        QCOMPARE(jobs.learning().back().loss,
                 std::ranges::min(jobs.learning(), {}, &LearningPoint::loss).loss);
    }

    void autoLoadsTheWinnerAndAClickLoadsAnother()
    {
        Driver driver;
        QVERIFY(driver.openExample());
        driver.clickTool("auto");
        driver.find<SearchDialog>()->findChild<QDoubleSpinBox*>("timeBudget")->setValue(0);
        driver.click("confirmSearch");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.visibleErrors(), "");
        const SearchResult result = *driver.workspace.analysis().searchResult();
        QVERIFY(result.confirmation && result.confirmation->holds);
        QVERIFY(driver.workspace.recipe() == result.candidates.best()->recipe);

        auto* plot = driver.find<ParetoPlot>();
        QVERIFY(plot->isVisible());
        plot->replot();
        const Candidate& int8 = result.candidates.all.front();
        QVERIFY(int8.recipe != driver.workspace.recipe());
        QTest::mouseClick(plot, Qt::LeftButton, {}, plot->pixelOf(int8).toPoint());
        QVERIFY(int8.recipe == driver.workspace.recipe());
        QCOMPARE(driver.workspace.outcomes().front().scheme, Scheme::Int8WeightOnly);
    }

    void stoppingASearchKeepsTheBestSoFar()
    {
        Driver driver;
        QVERIFY(driver.openExample());
        connect(&driver.workspace.analysis(), &Analysis::searchChanged, this, [&] {
            if (!driver.workspace.analysis().searchResult()->candidates.all.empty()) {
                driver.workspace.jobs().stop();
            }
        });
        driver.workspace.analysis().search({.mostLoss = 5});
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.visibleErrors(), "");
        const SearchResult& result = *driver.workspace.analysis().searchResult();
        QVERIFY(!result.confirmation);
        QVERIFY(driver.workspace.recipe() == result.candidates.best()->recipe);
    }
};

const Registration registeredAnalysisTest(create<AnalysisTest>);

#include "analysis_test.moc"
