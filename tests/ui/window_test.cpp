#include "engine/core/scratch_folder.h"
#include "engine/core/subprocess.h"
#include "ui/driver.h"
#include "ui/models/module_tree_model.h"
#include "ui/plots/accuracy_plot.h"
#include "ui/plots/histogram_plot.h"
#include "ui/plots/layer_error_plot.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

/// Marks whatever passes through tr() or qtTrId().
class MarkingTranslator : public QTranslator {
public:
    bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* text, const char*, int) const override
    {
        const bool ours = context == nullptr || QByteArray(context).startsWith("bitpress");
        return ours ? "«" + QString::fromUtf8(text) + "»" : QString();
    }
};

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void goesFromOpenToExport()
    {
        const ScratchFolder folder;
        const fs::path bundle = folder.path() / "bundle";
        Driver driver;
        auto* tree = driver.find<QTreeView>("modules");
        const QAbstractItemModelTester tester(tree->model());
        QVERIFY(driver.openExample());

        driver.type("moduleFilter", "head");
        const auto root = [&] { return tree->model()->index(0, 0); };
        QTRY_COMPARE(tree->model()->rowCount(root()), 1);
        const QModelIndex head = tree->model()->index(0, 0, root());
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualRect(head).center());
        QTest::keyClick(tree, Qt::Key_Space);
        QCOMPARE(head.data(Qt::CheckStateRole), Qt::Unchecked);
        QTRY_COMPARE(driver.find<HistogramPlot>("weightHistogram")->title(), "Weights [10, 96]");

        QList<size_t> pointsWhileCalibrating;
        connect(&driver.workspace.previews(), &Previews::previewChanged, this, [&] {
            if (driver.workspace.jobs().activity() == Activity::Calibrating) {
                pointsWhileCalibrating.append(driver.workspace.previews().preview().points.size());
            }
        });
        driver.clickTool("calibrate");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(pointsWhileCalibrating.value(0), 1); // how many more depends on the machine
        QList<int64_t> moments;
        for (const PreviewPoint& point : driver.workspace.previews().preview().points) {
            moments.append(point.calibrationSamples);
        }
        QCOMPARE(moments, (QList<int64_t>{8, 16, 32, 64, 128, 256}));
        const Quality shown = driver.workspace.previews().preview().points.back().quality;
        auto* accuracy = driver.find<AccuracyPlot>();
        QCOMPARE(accuracy->graph(0)->dataMainValue(5), shown.change->value * 100);
        VERIFY_CONTAINS(accuracy->caption(), "800");

        driver.find<QLineEdit>("moduleFilter")->clear();
        auto* errors = driver.find<LayerErrorPlot>();
        errors->replot();
        QTest::mouseClick(
            errors, Qt::LeftButton, {},
            QPoint(qRound(errors->xAxis->coordToPixel(1)), errors->axisRect()->bottom() - 2));
        QCOMPARE(driver.workspace.selectedModule(), "blocks.0.conv1");
        QTRY_COMPARE(tree->currentIndex().data(ModuleTreeModel::PathRole), "blocks.0.conv1");
        QTRY_VERIFY(
            driver.find<HistogramPlot>("inputHistogram")->caption().startsWith("keeps 0 to "));

        driver.clickTool("export");
        driver.type("bundleFolder", bundle);
        driver.click("confirmExport");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.visibleErrors(), "");
        const Report report = driver.workspace.exported()->report;
        VERIFY_CONTAINS(driver.find<QLabel>("headline")->text(), "×");
        QCOMPARE(report.layers.back().treatment, Treatment::NotSelected);
        QCOMPARE_GT(report.evaluation->quality.scores.at(0).estimate.value, 0.9);
        QCOMPARE_LT(std::abs(report.evaluation->quality.sqnr.value - shown.sqnr.value), 1);
        QVERIFY(verifyBundle(bundle).holds());

        const Example example = builtInExample();
        Subprocess cli({QApplication::applicationDirPath().toStdString() + "/bitpress-cli",
                        "compress", example.model, "--recipe", bundle / "recipe.json",
                        "--calibration", example.calibration, "--hold-out", "--evaluation",
                        example.evaluation, "--output", folder.path() / "again"});
        while (cli.readLine({})) {
        }
        QVERIFY(readFile(folder.path() / "again" / "model.onnx") ==
                readFile(bundle / "model.onnx"));

        driver.workspace.open(toQString(bundle));
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.workspace.exported()->report.sizeBytes, report.sizeBytes);
        QCOMPARE(root().siblingAtColumn(ModuleTreeModel::SchemeColumn).data(), "9 × int8 static");
        QVERIFY(!driver.find<QAction>("calibrate")->isEnabled());
    }

    void withoutLabelsItPlotsAgreementAndRemeasuresNewTicks()
    {
        Driver driver;
        driver.workspace.open(toQString(fixture("stack.pt2")));
        QVERIFY(driver.waitUntilIdle());
        driver.clickTool("calibrate"); // asks for samples first
        driver.type("calibration", fixture("stack.npz"));
        QTest::keyClick(driver.find<QLineEdit>("calibration"), Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(driver.workspace.previews().isCalibrated(), patience);
        QVERIFY(driver.waitUntilIdle());
        VERIFY_CONTAINS(driver.find<AccuracyPlot>()->title(), "Agreement");
        QCOMPARE(driver.find<AccuracyPlot>()->graphCount(), 2);

        const auto statistics = driver.workspace.previews().statistics();
        const double before =
            driver.workspace.previews().preview().points.back().quality.sqnr.value;
        driver.workspace.setTicked("", false);
        driver.workspace.setTicked("layers.0", true);
        QVERIFY(driver.workspace.previews().preview().points.empty());
        QTRY_VERIFY_WITH_TIMEOUT(!driver.workspace.previews().preview().points.empty(), patience);
        QCOMPARE_GT(driver.workspace.previews().preview().points.back().quality.sqnr.value,
                    before + 3);
        QCOMPARE(driver.workspace.previews().statistics(), statistics);
    }

    void eachModuleCanHaveItsOwnSchemeAndNeedsNoSamples()
    {
        const ScratchFolder folder;
        Driver driver;
        driver.workspace.open(toQString(fixture("residual.pt2")));
        QVERIFY(driver.waitUntilIdle());
        driver.workspace.select("norm");
        QCOMPARE(driver.find<QLabel>("layerFacts")->text().section('\n', 1),
                 "it is folded into stem");
        choose(driver.find<QComboBox>("preset"), "Small, with the least loss");
        QVERIFY(!driver.find<QComboBox>("scheme")->isVisible());
        driver.find<QToolButton>("showSchemes")->click();
        QVERIFY(driver.find<QComboBox>("scheme")->isVisible());
        driver.workspace.select("head");
        choose(driver.find<QComboBox>("scheme"), "float16");
        driver.workspace.select("block");
        choose(driver.find<QComboBox>("pruning"), "Prune inner");
        driver.find<QSpinBox>("pruningAmount")->setValue(50);
        QCOMPARE(driver.find<QComboBox>("preset")->currentIndex(), -1);
        driver.workspace.setTicked("block.4", false);
        driver.workspace.setTicked("block.4", true);

        const std::vector<Target> expected{{"stem", Scheme::Int8WeightOnly},
                                           {.modulePath = "block",
                                            .scheme = Scheme::Int8WeightOnly,
                                            .pruning = {{.onlyRemovable = true}}},
                                           {"last", Scheme::Int8WeightOnly},
                                           {"head", Scheme::Float16}};
        QVERIFY(driver.workspace.recipe().targets == expected);
        driver.clickTool("export");
        driver.type("bundleFolder", folder.path() / "bundle");
        driver.click("confirmExport");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(driver.visibleErrors(), "");
        QCOMPARE(openBundle(folder.path() / "bundle").report->layers.back().scheme,
                 Scheme::Float16);
    }

    void errorsShowInPlaceAndLoseNothing()
    {
        Driver driver;
        QVERIFY(driver.openExample());
        driver.workspace.open("/nowhere/<b>model</b>.pt2");
        QVERIFY(driver.waitUntilIdle());
        VERIFY_CONTAINS(driver.visibleErrors(), "<b>model</b>.pt2 does not exist");
        QCOMPARE(driver.workspace.title(), "fashion");

        driver.workspace.setSamples({fixture("residual.npz")});
        driver.clickTool("calibrate");
        QVERIFY(driver.waitUntilIdle());
        VERIFY_CONTAINS(driver.visibleErrors(), "takes [N, 1, 28, 28]");
        QVERIFY(!driver.visibleErrors().contains("does not exist"));
    }

    void remediesNameTheWindowsPlacesAndNoOptions()
    {
        Driver driver;
        const Error error = inputError(
            msg("No torch."),
            msg("Choose a Python%s, or not%s.").pointingTo("python").pointingTo("overwrite"));
        QCOMPARE(error.remedy().text(), "Choose a Python (--python), or not (--overwrite).");
        emit driver.workspace.jobs().failed(ErrorArea::Model, error);
        VERIFY_CONTAINS(driver.visibleErrors(), "a Python (File > Python Interpreter), or not.");

        QVERIFY(driver.openExample());
        emit driver.workspace.jobs().failed(
            ErrorArea::Work,
            inputError(msg("No samples."), msg("Give some%s.").pointingTo("calibration")));
        for (QPushButton* button : driver.window.findChildren<QPushButton*>("remedy")) {
            if (button->isVisible()) {
                button->click();
            }
        }
        QVERIFY(driver.find<QComboBox>("task") != nullptr);
    }

    void stoppingIsNotAFailure()
    {
        Driver driver;
        QVERIFY(driver.openExample());
        const QSignalSpy stopped(&driver.workspace.jobs(), &Jobs::stopped);
        QVERIFY(driver.calibrateUntilFirstPoint());
        driver.click("stop");
        QVERIFY(driver.waitUntilIdle());
        QCOMPARE(stopped.count(), 1);
        QCOMPARE(driver.visibleErrors(), "");
        QVERIFY(driver.find<QAction>("calibrate")->isEnabled());
    }

    void nothingOfAnEarlierModelReachesTheNext()
    {
        Driver driver;
        QVERIFY(driver.openExample());
        QVERIFY(driver.calibrateUntilFirstPoint());
        driver.workspace.open(toQString(fixture("stack.pt2")));
        QVERIFY(driver.waitUntilIdle());
        QTest::qWait(100);
        QCOMPARE(driver.workspace.title(), "stack");
        QVERIFY(driver.workspace.previews().preview().points.empty() &&
                !driver.workspace.previews().statistics());
    }

    void closingInMidExportLeavesNothing()
    {
        const ScratchFolder folder;
        {
            Driver driver;
            QVERIFY(driver.openExample());
            driver.workspace.queue().exportBundle({{folder.path() / "bundle"}});
            QVERIFY(QTest::qWaitFor([&] { return !fs::is_empty(folder.path()); }, patience));
            driver.window.close();
        }
        QVERIFY(fs::is_empty(folder.path()));
    }

    void everyControlAndEngineMessageIsTranslatable()
    {
        MarkingTranslator translator;
        QApplication::installTranslator(&translator);
        Driver driver;
        QVERIFY(driver.openExample());
        driver.clickTool("data");
        QStringList texts;
        for (const QAbstractButton* button : driver.window.findChildren<QPushButton*>()) {
            texts.append(
                qobject_cast<QDialogButtonBox*>(button->parent()) != nullptr ? "" : button->text());
        }
        for (const QAction* action : driver.window.findChildren<QAction*>()) {
            texts.append(action->text());
        }
        for (const QLabel* label : driver.window.findChildren<QLabel*>()) {
            texts.append(label->text());
        }
        QApplication::removeTranslator(&translator);
        QVERIFY(texts.join('|').contains("«10 in «int8 static»»")); // an engine message
        texts.removeIf([](const QString& text) { return text.isEmpty() || text.startsWith("«"); });
        QCOMPARE(texts.join('|'), "fashion");
    }
};

const Registration registeredWindowTest(create<WindowTest>);

#include "window_test.moc"
