#include "engine/core/installation.h"
#include "engine/core/scratch_folder.h"
#include "ui/driver.h"
#include "ui/plots/accuracy_plot.h"
#include "ui/plots/histogram_plot.h"

#include <QAbstractItemModelTester>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

void drop(QWidget* target, const fs::path& path)
{
    QMimeData content;
    content.setUrls({QUrl::fromLocalFile(toQString(path))});
    QDragEnterEvent enter(QPointF(), Qt::CopyAction, &content, Qt::LeftButton, {});
    QApplication::sendEvent(target, &enter);
    QDropEvent dropped(QPointF(), Qt::CopyAction, &content, Qt::LeftButton, {});
    QApplication::sendEvent(target, &dropped);
}

} // namespace

class OpeningTest : public QObject {
    Q_OBJECT

private slots:
    void weightsShowAtOnceAndBecomeAModelWithTheUsersCode()
    {
        Driver driver;
        const QAbstractItemModelTester tester(driver.find<QTreeView>("modules")->model());
        drop(&driver.window, fixture("runs"));
        QCOMPARE(driver.find<QLineEdit>("checkpointFolder")->text(), toQString(fixture("runs")));
        drop(&driver.window, fixture("runs/epoch10.pt"));
        QVERIFY(driver.waitUntilIdle());
        QVERIFY(!driver.find<QAction>("calibrate")->isEnabled());
        driver.workspace.select("model.module.weight");
        QTRY_VERIFY(
            driver.find<HistogramPlot>("weightHistogram")->caption().startsWith("from -0.4"));

        choose(driver.find<QComboBox>("weightSet"), "ema");
        driver.find<QComboBox>("architecture")
            ->setEditText(toQString(fixture("runs/net.py")) + ":make");
        driver.click("build");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.visibleErrors(), "");
        QCOMPARE(driver.workspace.sourceModel()->checkpoint.options.weights, "ema");
        QVERIFY(driver.workspace.tree()->find("submodule.1"));
        QVERIFY(driver.find<QAction>("calibrate")->isEnabled());
    }

    void aDroppedOnnxFileBecomesABundle()
    {
        const ScratchFolder folder;
        const Example example = builtInExample();
        const auto source = openSourceModel(example.model.string());
        const Plan plan = source->plan({}, defaultBackend());
        const fs::path file = source->baselineFile(plan, {}, folder.path() / "net.onnx", {});
        Driver driver;
        drop(&driver.window, file);
        QVERIFY(driver.waitUntilIdle());
        driver.clickTool("calibrate");
        driver.type("calibration", example.calibration);
        QTRY_VERIFY_WITH_TIMEOUT(driver.find<QListWidget>("samples")->count() > 0, patience);
        QTest::keyClick(driver.find<QLineEdit>("calibration"), Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(driver.workspace.previews().isCalibrated(), patience);
        driver.exportTo(folder.path() / "bundle");
        QVERIFY(driver.waitForRuns());
        QCOMPARE(driver.visibleErrors(), "");
        const fs::path written = folder.path() / "bundle/model.onnx";
        QCOMPARE_LT(fs::file_size(written), fs::file_size(file) / 2);

        drop(&driver.window, written);
        QVERIFY(driver.waitUntilIdle());
        VERIFY_CONTAINS(toQString(driver.workspace.weights()->whyNoModel.text()),
                        "quantized already");
        QVERIFY(!driver.find<QAction>("calibrate")->isEnabled());
    }

    void aModelsOwnCodeWaitsForConsent()
    {
        Driver driver;
        const QString model = toQString(fixture("runs/models--owner--tiny"));
        driver.workspace.open(model);
        QVERIFY(driver.waitUntilIdle());
        VERIFY_CONTAINS(driver.find<QMessageBox>()->text(), "absent.Config");
        QTest::keyClick(driver.find<QMessageBox>(), Qt::Key_Escape);
        QTRY_VERIFY(driver.find<QMessageBox>() == nullptr);
        QCOMPARE(driver.workspace.jobs().activity(), Activity::Idle);
        QCOMPARE(driver.visibleErrors(), "");

        driver.workspace.open(model);
        QVERIFY(driver.waitUntilIdle());
        driver.click("trustCode");
        QVERIFY(driver.waitUntilIdle());
        VERIFY_CONTAINS(driver.visibleErrors(), "absent.py"); // so Python did look for the code
    }

    void textIsPreviewedAndItsLabelsCanBeMatched()
    {
        const ScratchFolder folder;
        std::string table = "wording,label\n";
        for (const char* word : {"cat", "dog", "film", "paris", "anna", "play", "fine", "dull"}) {
            table += std::format("Playing {0},up\nnot {0},down\n", word);
        }
        writeFile(folder.path() / "reviews.csv", table);
        Driver driver;
        driver.workspace.open(toQString(fixture("bert")));
        QVERIFY(driver.waitUntilIdle());
        driver.clickTool("calibrate");
        driver.type("calibration", folder.path() / "reviews.csv");
        auto* classes = driver.find<QTableWidget>("labelClasses");
        QTRY_COMPARE_WITH_TIMEOUT(classes->rowCount(), 2, patience);
        QCOMPARE(driver.find<QComboBox>("textColumn")->currentText(), "wording");
        QCOMPARE(classes->item(0, 0)->text(), "down");
        choose(qobject_cast<QComboBox*>(classes->cellWidget(0, 1)), "NEGATIVE");
        choose(qobject_cast<QComboBox*>(classes->cellWidget(1, 1)), "POSITIVE");
        driver.find<QSpinBox>("evaluationShare")->setValue(50);
        auto* samples = driver.find<QListWidget>("samples");
        QTRY_COMPARE_WITH_TIMEOUT(samples->count(), 8, patience);
        QCOMPARE(samples
                     ->findItems(R"(\[CLS\]  play  ##ing  \w+  \[SEP\]\n→ POSITIVE)",
                                 Qt::MatchRegularExpression)
                     .size(),
                 4);

        QTest::keyClick(driver.find<QLineEdit>("calibration"), Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(driver.workspace.previews().isCalibrated(), patience);
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.find<AccuracyPlot>()->title(), "Accuracy: change from float");
        QCOMPARE(driver.workspace.previews().preview().points.back().quality.samples, 8);
    }

    void aTextClassifierGetsItsTwoFilesInPlace()
    {
        const ScratchFolder folder;
        fs::copy(fixture("bert"), folder.path() / "model");
        Driver driver;
        driver.workspace.open(toQString(folder.path()));
        QVERIFY(driver.waitUntilIdle());
        chooseByScheme(driver.find<QComboBox>("preset"), "Text classifier");
        driver.clickTool("export");
        driver.find<QCheckBox>("inPlace")->click();
        driver.click("confirmExport");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.visibleErrors(), "");
        QVERIFY(fs::exists(folder.path() / "model" / "model_quantized.onnx"));
    }

    void editedPreprocessingReachesTheBundle()
    {
        const ScratchFolder folder;
        Driver driver;
        driver.workspace.open(toQString(fixture("residual.pt2")));
        QVERIFY(driver.waitUntilIdle());
        driver.clickTool("data");
        driver.type("calibration", fixture("images"));
        driver.click("imagenet");
        QTRY_COMPARE_WITH_TIMEOUT(driver.find<QListWidget>("samples")->count(), 4, patience);
        QVERIFY(!driver.find<QListWidget>("samples")->item(0)->icon().isNull());
        driver.type("mean", "0,5; 0,25; 0,125");
        QTest::keyClick(driver.find<QLineEdit>("calibration"), Qt::Key_Return);
        driver.workspace.queue().exportBundle({{folder.path() / "bundle"}});
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(openBundle(folder.path() / "bundle").card->preprocessing->mean,
                 (std::vector{0.5, 0.25, 0.125}));
        QVERIFY(Recipe::load(folder.path() / "bundle" / "recipe.json")
                    .follows(driver.workspace.recipe()));
    }

    void theDataDialogAsksWhatTheSamplesLeaveInDoubt()
    {
        const ScratchFolder folder;
        fs::copy(fixture("images"), folder.path(), fs::copy_options::recursive);
        writeFile(folder.path() / "list.csv",
                  "file,label,Gr\xF6\xDF"
                  "e\ncat/0.jpg,1,a\ncat/1.jpg,1,a\ndog/0.jpg,2,a\ndog/1.jpg,2,a\n");
        Driver driver;
        driver.workspace.open(toQString(fixture("residual.pt2")));
        QVERIFY(driver.waitUntilIdle());
        driver.clickTool("data");
        driver.type("calibration", folder.path() / "list.csv");
        driver.click("imagenet");
        for (const auto& [question, answer] :
             {std::pair("encoding", "windows-1252"), std::pair("numbering", "Count from 1")}) {
            QTRY_VERIFY_WITH_TIMEOUT(driver.find<QComboBox>(question)->isVisible(), patience);
            QCOMPARE(driver.find<QListWidget>("samples")->count(), 0);
            choose(driver.find<QComboBox>(question), answer);
        }
        QTRY_COMPARE_WITH_TIMEOUT(driver.find<QListWidget>("samples")->count(), 3, patience);
        QVERIFY(!driver.find<QListWidget>("samples")->findItems("0", Qt::MatchExactly).empty());

        QTest::keyClick(driver.find<QLineEdit>("calibration"), Qt::Key_Return);
        driver.workspace.saveRecipe(folder.path() / "list.csv");
        VERIFY_CONTAINS(driver.visibleErrors(), "never replaced");
        QVERIFY(readFile(folder.path() / "list.csv").starts_with("file,label"));
    }

    void theChosenPythonIsCheckedAndUsed()
    {
        Driver driver;
        driver.find<QAction>("python")->trigger();
        driver.type("pythonPath", "/nowhere/python");
        driver.click("checkPython");
        QTRY_VERIFY_WITH_TIMEOUT(
            driver.find<QLabel>("pythonStatus")->text().contains("Cannot start /nowhere"),
            patience);
        driver.find<QDialog>()->accept();
        driver.workspace.open(toQString(fixture("runs/net.py")) + ":make");
        QVERIFY(driver.waitUntilIdle());
        VERIFY_CONTAINS(driver.visibleErrors(), "Cannot start /nowhere/python");
    }

    void cleanup()
    {
        QSettings().clear();
        choosePython({});
    }
};

const Registration registeredOpeningTest(create<OpeningTest>);

#include "opening_test.moc"
