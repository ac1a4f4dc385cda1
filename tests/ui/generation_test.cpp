#include "engine/core/scratch_folder.h"
#include "engine/recipe/presets.h"
#include "ui/compare/compare_window.h"
#include "ui/driver.h"

#include <QTextBlock>
#include <QTextEdit>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

int tintedFragments(const QTextEdit& answer)
{
    int count = 0;
    for (QTextBlock block = answer.document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            count += range.format.background() != Qt::NoBrush ? 1 : 0;
        }
    }
    return count;
}

} // namespace

class GenerationTest : public QObject {
    Q_OBJECT

private slots:
    void modelsChatSideBySideWithoutSamples()
    {
        const ScratchFolder folder;
        Driver driver;
        QVERIFY(driver.open(fixture("llama"), {}));
        Recipe rough = presetNamed("smallest").recipe;
        rough.maxDrop.reset();
        driver.workspace.setRecipe(rough);
        driver.exportTo(folder.path() / "int4");
        QVERIFY(driver.waitForRuns());
        QCOMPARE(driver.visibleErrors(), "");
        QCOMPARE(driver.workspace.exported()->report.verdict.value().samples, 32);
        const Preview& preview = driver.workspace.previews().preview();
        QVERIFY(QTest::qWaitFor([&] { return !preview.layerErrors.empty(); }, patience));

        driver.clickTool("compare");
        QVERIFY(driver.find<QLineEdit>("prompt")->isVisible());
        CompareSession& session = driver.find<CompareWindow>()->session();
        std::vector<Generation> answers(2);
        connect(&session, &CompareSession::answered, this,
                [&](size_t model, const Generation& soFar) { answers.at(model) = soFar; });
        const auto ask = [&](const QString& prompt) {
            driver.find<QLineEdit>("prompt")->setText(prompt);
            QTest::keyClick(driver.find<QLineEdit>("prompt"), Qt::Key_Return);
            return QTest::qWaitFor([&] { return !session.isBusy(); }, patience);
        };
        QVERIFY(ask("<b>the</b> cat"));
        const auto texts = driver.window.findChildren<QTextEdit*>("answerText");
        QCOMPARE(texts.size(), 2);
        VERIFY_CONTAINS(texts[1]->toPlainText(), "<b>the</b> cat\n" + toQString(answers[1].text()));
        VERIFY_CONTAINS(driver.find<QLabel>("answerSpeed")->text(), "a second");
        QCOMPARE(tintedFragments(*texts[0]), 0);
        QVERIFY(tintedFragments(*texts[1]) > 0);
        const auto parting = std::ranges::mismatch(answers[0].tokens, answers[1].tokens).in2;
        const auto firstTinted = std::ranges::find_if(
            answers[1].pieces, [](const Generation::Piece& piece) { return piece.shortfall > 0; });
        QVERIFY(firstTinted - answers[1].pieces.begin() <= parting - answers[1].tokens.begin());

        const QString tooLong = QStringLiteral("cat ").repeated(60).trimmed();
        QVERIFY(ask(tooLong));
        VERIFY_CONTAINS(driver.visibleErrors(), "the model takes at most 47");
        QCOMPARE(driver.find<QLineEdit>("prompt")->text(), tooLong);

        const TokenIds first = answers[0].tokens;
        driver.click("newChat");
        QCOMPARE(texts[0]->toPlainText(), "");
        QVERIFY(ask("<b>the</b> cat"));
        QCOMPARE(answers[0].tokens, first);
    }
};

const Registration registeredGenerationTest(create<GenerationTest>);

#include "generation_test.moc"
