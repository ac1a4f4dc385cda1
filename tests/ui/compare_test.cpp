#include "engine/core/scratch_folder.h"
#include "ui/compare/compare_form.h"
#include "ui/compare/compare_window.h"
#include "ui/driver.h"
#include "ui/views/grid_view.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QHeaderView>
#include <QListWidget>
#include <QScrollBar>
#include <QTabWidget>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

bool waitFor(const CompareSession& session)
{
    return QTest::qWaitFor([&] { return !session.isBusy(); }, patience);
}

CompareSession& compareRuns(Driver& driver)
{
    driver.clickTool("compare");
    CompareSession& session = driver.find<CompareWindow>()->session();
    if (driver.workspace.project().runs.empty()) { // with runs, it starts by itself
        driver.click("startComparison");
    }
    waitFor(session);
    return session;
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void runsAreComparedSideBySide()
    {
        const ScratchFolder folder;
        Driver driver;
        QVERIFY(driver.openExample());
        // The default's choice, and so the order by size, would depend on timings.
        chooseByScheme(driver.find<QComboBox>("preset"), "Static int8 on every layer");
        driver.exportTo(folder.path() / "=all");
        QVERIFY(driver.waitForRuns());
        const std::string layer = driver.workspace.ticks().rbegin()->first;
        driver.workspace.setTicked(layer, false);
        driver.exportTo(folder.path() / "most");
        QVERIFY(driver.waitForRuns());
        CompareSession& session = compareRuns(driver);
        QCOMPARE(driver.visibleErrors(), "");
        const Quality& exported = driver.workspace.exported()->report.evaluation->quality;
        QCOMPARE(session.comparison()->models.at(2).evaluation.quality.scores.at(0).estimate.value,
                 exported.scores.at(0).estimate.value);

        auto* overview = driver.find<GridView>("overview");
        overview->header()->setSortIndicator(1, Qt::AscendingOrder); // by size
        overview->selectRows({1});
        overview->actions().front()->trigger();
        QCOMPARE(overview->topLevelItem(0)->text(0), "=all");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "\n'=all\t");
        overview->header()->setSortIndicator(-1, Qt::AscendingOrder);
        QCOMPARE(overview->topLevelItem(0)->text(0), "fashion.pt2");

        driver.find<QTabWidget>("compareTabs")->setCurrentIndex(1);
        choose(driver.find<QComboBox>("leftModel"), "=all");
        auto* left = driver.find<GridView>("leftTree");
        auto* right = driver.find<GridView>("rightTree");
        for (GridView* tree : {left, right}) {
            tree->setFixedHeight(5 * tree->sizeHintForRow(0)); // too low for all rows, in any font
        }
        QTRY_VERIFY(left->verticalScrollBar()->maximum() > 2);
        left->verticalScrollBar()->setValue(2);
        QCOMPARE(right->verticalScrollBar()->value(), 2);
        right->topLevelItem(0)->setExpanded(false);
        QVERIFY(!left->topLevelItem(0)->isExpanded());
        driver.find<QCheckBox>("onlyDifferences")->click();
        const auto inFloat = right->findItems("float", Qt::MatchRecursive, 1);
        QCOMPARE(inFloat.size(), 2); // the convolution, and the norm that is no longer folded
        VERIFY_CONTAINS(inFloat[0]->toolTip(0), toQString(layer));
        QVERIFY(inFloat[0]->background(1) != Qt::NoBrush);
        QVERIFY(driver.find<GridView>("recipeDifferences")->topLevelItemCount() > 0);

        session.tryFile(fixture("images/cat/0.jpg"));
        QVERIFY(waitFor(session));
        QCOMPARE(driver.find<QLabel>("sampleContent")->text(), "0.jpg");
        QCOMPARE(driver.find<GridView>("answers")->topLevelItemCount(), 3);
        session.saveReport(folder.path() / "report.html");
        QVERIFY(waitFor(session));
        VERIFY_CONTAINS(toQString(readFile(folder.path() / "report.html")),
                        "Layers that differ between fashion.pt2 and most");
    }

    void aTypedSentenceGetsTheAnswerThatItsSampleGot()
    {
        const ScratchFolder folder;
        writeFile(folder.path() / "texts.txt", "<b>good</b> film\n");
        Driver driver;
        QVERIFY(driver.open(fixture("bert"), folder.path() / "texts.txt"));
        const CompareSession& session = compareRuns(driver);
        const QString answer =
            translated(session.comparison()->worstSamples.at(0).answers.at(0).text);
        driver.type("trySentence", "<b>good</b> film");
        QTest::keyClick(driver.find<QLineEdit>("trySentence"), Qt::Key_Return);
        QVERIFY(waitFor(session));
        QCOMPARE(driver.find<QListWidget>("worstSamples")->count(), 2);
        QCOMPARE(driver.find<GridView>("answers")->topLevelItem(0)->text(1), answer);
        QCOMPARE(driver.find<QLabel>("sampleContent")->textFormat(), Qt::PlainText);
    }

    void aFailedComparisonKeepsTheLast()
    {
        Driver driver;
        QVERIFY(driver.open(fixture("policy.pt2"), fixture("policy.npz")));
        const CompareSession& session = compareRuns(driver);
        QCOMPARE(driver.find<QComboBox>("actionDimension")->count(), 4);
        const auto before = session.comparison();
        driver.find<CompareWindow>()->form().addSource(toQString(fixture("absent.onnx")));
        driver.click("startComparison");
        QVERIFY(waitFor(session));
        VERIFY_CONTAINS(driver.visibleErrors(), "absent.onnx");
        QCOMPARE(session.comparison(), before);
    }
};

const Registration registeredCompareTest(create<CompareTest>);

#include "compare_test.moc"
