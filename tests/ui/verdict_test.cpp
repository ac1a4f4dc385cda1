#include "engine/core/scratch_folder.h"
#include "ui/driver.h"
#include "ui/models/module_tree_model.h"
#include "ui/plots/accuracy_plot.h"

#include <QDoubleSpinBox>
#include <QTreeView>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

class VerdictWindowTest : public QObject {
    Q_OBJECT

private slots:
    void theDefaultRaisesALayerAndTheTreeSaysWhy()
    {
        Driver driver;
        const ScratchFolder scratch;
        QVERIFY(driver.open(fixture("bands/model.pt2"), fixture("bands/samples.npz")));
        QVERIFY(driver.calibrateUntilFirstPoint() && driver.waitUntilIdle());
        VERIFY_CONTAINS(driver.find<QLabel>("verdict")->text(), "Export will tune it");

        driver.exportTo(scratch.path() / "bundle");
        QVERIFY(driver.waitForRuns());
        QCOMPARE(driver.visibleErrors(), "");
        QCOMPARE(driver.find<QLabel>("verdict")->text(), "Accuracy is kept");
        const QModelIndex root =
            driver.find<QTreeView>("modules")->model()->index(0, ModuleTreeModel::SchemeColumn);
        VERIFY_CONTAINS(root.data().toString(), "raised");
        VERIFY_CONTAINS(root.data(Qt::ToolTipRole).toString(), "of the error");
    }

    void anOrderOverItsBudgetWritesNothingUntilTheBudgetIsLifted()
    {
        Driver driver;
        const ScratchFolder scratch;
        QVERIFY(driver.open(fixture("bands/model.pt2"), fixture("bands/samples.npz")));
        chooseByScheme(driver.find<QComboBox>("preset"), "Static int8 on every layer");
        driver.exportTo(scratch.path() / "bundle");
        QVERIFY(driver.waitForRuns());
        VERIFY_CONTAINS(driver.visibleErrors(), "hurt most: bands");
        QVERIFY(!fs::exists(scratch.path() / "bundle"));

        auto* budget = driver.find<QDoubleSpinBox>("budget");
        budget->setValue(budget->minimum());
        driver.exportTo(scratch.path() / "bundle");
        QVERIFY(driver.waitForRuns());
        QCOMPARE(driver.find<QLabel>("verdict")->text(), "No budget was set");
    }

    void exportStaysOnTheToolBarOfALaptopsWindow()
    {
        Driver driver;
        driver.window.resize(1280, 800);
        QVERIFY(driver.openExample());
        auto* bar = driver.find<QToolBar>("steps");
        QTRY_VERIFY(bar->widgetForAction(driver.find<QAction>("export"))->isVisible());
    }

    void theBudgetFollowsThePresetAndKeepsThePlot()
    {
        Driver driver;
        QVERIFY(driver.openExample());
        auto* budget = driver.find<QDoubleSpinBox>("budget");
        QCOMPARE(budget->value(), 1.0);
        choose(driver.find<QComboBox>("preset"), "Smallest");
        QCOMPARE(budget->value(), 3.0);
        choose(driver.find<QComboBox>("scheme"), "int4 weights");
        QCOMPARE(budget->value(), 10.0);
        QVERIFY(!driver.workspace.recipe().tune);

        QVERIFY(driver.calibrateUntilFirstPoint() && driver.waitUntilIdle());
        budget->setValue(2);
        QCOMPARE(driver.workspace.recipe().maxDrop, 2.0);
        QVERIFY(!driver.workspace.previews().preview().points.empty());
        const double drawn = driver.find<AccuracyPlot>()->graph(0)->data()->begin()->value;
        QCOMPARE(drawn,
                 100 * driver.workspace.previews().preview().points.front().quality.change->value);
    }
};

const Registration registeredVerdictWindowTest(create<VerdictWindowTest>);

#include "verdict_test.moc"
