#include "engine/core/scratch_folder.h"
#include "ui/driver.h"
#include "ui/plots/accuracy_plot.h"
#include "ui/plots/action_plot.h"

#include <QDoubleSpinBox>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

class PolicyTest : public QObject {
    Q_OBJECT

private slots:
    void aRunShowsItsSpacesBeforeAnyCodeRuns()
    {
        Driver driver;
        driver.workspace.open(toQString(fixture("runs/policy")));
        QVERIFY(driver.waitUntilIdle());
        VERIFY_CONTAINS(driver.find<QLabel>("observationSpace")->text(),
                        "left (RGBCamera) [2, 6, 8]");
        QCOMPARE(driver.find<QComboBox>("policyCheckpoint")->currentText(), "last.ckpt");
        choose(driver.find<QComboBox>("policyCheckpoint"), "best");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.workspace.weights()->file.training.epoch, 3);

        driver.click("buildPolicy");
        QTRY_VERIFY_WITH_TIMEOUT(driver.find<QAbstractButton>("trustCode") != nullptr, patience);
        QCOMPARE(driver.visibleErrors(), "");
        driver.click("trustCode");
        QVERIFY(driver.waitUntilIdle());
        VERIFY_CONTAINS(driver.visibleErrors(), "lacks the package versatil");
    }

    void actionsArePlottedAndThenComeFromTheFile()
    {
        const ScratchFolder folder;
        Driver driver;
        driver.workspace.open(toQString(fixture("policy.pt2")), {fixture("policy.npz"), {}, true});
        QVERIFY(driver.waitUntilIdle());
        QVERIFY(driver.calibrateUntilFirstPoint() && driver.waitUntilIdle());
        QCOMPARE(driver.find<AccuracyPlot>()->title(),
                 "Change in the error from the demonstrations");
        const auto* plot = driver.find<ActionPlot>();
        QVERIFY(plot->isVisible());
        QCOMPARE(plot->graphCount(), 9); // three dimensions: demonstrated, float and compressed
        VERIFY_CONTAINS(plot->caption(), "Simulated");

        choose(driver.find<QComboBox>("actionView"), "Error along");
        const ActionQuality& move =
            driver.workspace.previews().preview().points.back().quality.actions.at(0);
        QCOMPARE(plot->graph(0)->dataMainValue(2), move.fromReference.byStep.at(2));
        choose(driver.find<QComboBox>("actionKey"), "grip");
        choose(driver.find<QComboBox>("actionView"), "Worst");
        QCOMPARE(plot->graphCount(), 3);

        driver.clickTool("export");
        driver.type("bundleFolder", folder.path() / "bundle");
        driver.find<QDoubleSpinBox>("controlRate")->setValue(30);
        driver.click("confirmExport");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.workspace.exported()->report.latency->controlRate, 30);
        VERIFY_CONTAINS(plot->caption(), "The exported file");

        driver.workspace.open(toQString(folder.path() / "bundle"));
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(plot->title(), "Error along the chunk"); // a bundle keeps no one's trajectories
        QVERIFY(plot->isVisible());
    }
};

const Registration registeredPolicyTest(create<PolicyTest>);

#include "policy_test.moc"
