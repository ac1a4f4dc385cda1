#include "engine/core/scratch_folder.h"
#include "engine/core/subprocess.h"
#include "engine/core/tensor.h"
#include "engine/core/text.h"
#include "engine/core/unicode.h"
#include "engine/formats/numpy.h"
#include "engine/formats/pt2/inert_text.h"
#include "engine/formats/pt2/schema.h"
#include "support/support.h"

#include <chrono>
#include <thread>

using namespace bitpress;
using namespace bitpress::test;

class CoreTest : public QObject {
    Q_OBJECT

private slots:
    void whatRoundsToZeroHasNoSign()
    {
        QCOMPARE(msg("%1 %2").with(formatFixed(-0.004, 2), formatFixed(-0.006, 2)).text(),
                 "0.00 -0.01");
    }

    void argumentsOfMessagesStayText()
    {
        const Message message = msg("%2 in %1, 95% sure").with("%2", msg("layer %1").with(3));
        QCOMPARE(message.text(), "layer 3 in %2, 95% sure");
        const auto bracket = [](const char* id, int64_t) { return "<" + std::string(id) + ">"; };
        QCOMPARE(message.text({bracket}), "<<layer 3> in %2, 95% sure>");
    }

    void decodesTextAsPeopleSaveIt()
    {
        using namespace std::string_view_literals;
        QCOMPARE(decodeText("\xEF\xBB\xBF\xC3\xA9", "a"), "é");
        QCOMPARE(decodeText("\xFF\xFE\xE9\0\x3D\xD8\x00\xDE"sv, "a", "gbk"), "é😀");
        QCOMPARE(decodeText("\0a\0\xE9"sv, "a", "utf-16be"), "aé");
        QCOMPARE(decodeText("\xE9\x80", "a", "windows-1252"), "é€");
        VERIFY_CONTAINS(refusalOf([] { decodeText(std::string(50'000, '\n') + "\xE9.", "a"); }),
                        "a, line 50001");
    }

    void viewsCannotLeaveTheirStorage()
    {
        const Storage storage = Storage::allocate(24);
        QCOMPARE(Tensor(DType::Float32, {2, 3}, {3, 1}, 0, storage).count(), 6);
        QVERIFY_THROWS_EXCEPTION(std::out_of_range,
                                 Tensor(DType::Float32, {2, 3}, {3, 1}, 1, storage));
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, Tensor(DType::Float32, {2}, {-1}, 1, storage));
        QVERIFY_THROWS_EXCEPTION(std::out_of_range,
                                 Tensor(DType::Float32, {5}, {int64_t{1} << 62}, 0, storage));
    }

    void stridedTensorsSurviveAnNpzFile()
    {
        const ScratchFolder folder;
        const Tensor matrix = Tensor::of<float>({1, 2, 3, 4, 5, 6}, {2, 3});
        writeNpz(folder.path() / "a.npz", {{"t", matrix.permuted({1, 0}).as(DType::Float16)}});
        const Tensor read = NpzFile(folder.path() / "a.npz").read("t").as(DType::Int64);
        QCOMPARE(read.shape(), (Shape{3, 2}));
        QVERIFY(std::ranges::equal(read.values<int64_t>(), Shape{1, 4, 2, 5, 3, 6}));
    }

    void aFolderIsReplacedWholeOrNotAtAll()
    {
        const ScratchFolder parent;
        const fs::path target = parent.path() / "target";
        fs::create_directory(target);
        writeFile(target / "old", "old");
        {
            const ScratchFolder abandoned(parent.path());
            writeFile(abandoned.path() / "new", "new");
        }
        QCOMPARE(readFile(target / "old"), "old");
        {
            ScratchFolder finished(parent.path());
            writeFile(finished.path() / "new", "new");
            finished.publishOver(target);
        }
        QCOMPARE(readFile(target / "new"), "new");
        QCOMPARE(std::distance(fs::recursive_directory_iterator(parent.path()), {}), 2);
    }

    void aSilentSubprocessCanBeStopped()
    {
        Subprocess child({"cat"});
        child.writeLine("$HOME; *");
        QCOMPARE(child.readLine({}), "$HOME; *");
        std::stop_source stop;
        const std::jthread stopper([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(30));
            stop.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Error, child.readLine({stop.get_token()}));
    }

    void onlyArithmeticPassesAsASizeExpression()
    {
        for (const std::string text :
             {"2*s77 + 1", "Float('0.5', precision=53)",
              "FloorDiv(Symbol('s1', positive=True, integer=True), Integer(-2))"}) {
            QCOMPARE(pt2::inertExpression(text), text);
        }
        for (const std::string text :
             {"print(1)", "s0.func", "Add('s0')", "Symbol('a b')", "s0[0]", ""}) {
            QVERIFY_THROWS_EXCEPTION(pt2::Malformed, pt2::inertExpression(text));
        }
    }
};

const Registration registeredCoreTest(create<CoreTest>);

#include "core_test.moc"
