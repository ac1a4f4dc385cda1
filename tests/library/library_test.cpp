// The public interface, linked as another program would link it.

#include <bitpress/bitpress.h>

#include <QJsonDocument>
#include <QJsonValue>
#include <QTemporaryDir>
#include <QTest>
#include <QThread>

#include <fstream>

using namespace bitpress::api;
namespace fs = std::filesystem;

namespace {

Request exampleInto(const QTemporaryDir& folder)
{
    const fs::path example = fs::path(QCoreApplication::applicationDirPath().toStdString()) /
                             "../share/bitpress/example";
    Request request;
    request.model.source = (example / "fashion.pt2").string();
    request.calibration = example / "calibration.npz";
    request.output = folder.filePath("bundle").toStdString();
    return request;
}

std::optional<Error::Kind> failureOf(const std::function<void()>& work)
{
    try {
        work();
        return std::nullopt;
    } catch (const Error& error) {
        return error.kind();
    }
}

} // namespace

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    // It has to stand first, since the first job of a process sets the default count.
    void aThreadCountHoldsFromTheFirstJob()
    {
        const QTemporaryDir folder;
        Request request = exampleInto(folder);
        request.evaluation = request.calibration;
        request.preset = "half";
        const int cores = QThread::idealThreadCount();
        setThreads(cores + 1);
        setThreads(0);
        const auto json = QByteArray::fromStdString(compress(request).reportJson);
        setThreads(cores);
        QCOMPARE(QJsonDocument::fromJson(json)["latency"]["threads"].toInt(), cores + 1);
    }

    void theResultDescribesTheFile()
    {
        const QTemporaryDir folder;
        Request request = exampleInto(folder);
        request.evaluation = fs::path(request.calibration).replace_filename("evaluation.npz");
        int64_t mostDone = 0;
        const auto follow = [&](const Progress& now) { mostDone = std::max(mostDone, now.done); };
        const Bundle bundle = compress(request, {.onProgress = follow});

        QCOMPARE(bundle.sizeBytes, static_cast<int64_t>(fs::file_size(bundle.modelFile)));
        QVERIFY(bundle.sizeBytes * 2 < bundle.floatSizeBytes);
        QVERIFY(std::abs(bundle.metrics.at("top1") - bundle.floatMetrics.at("top1")) < 0.02);
        QVERIFY(bundle.speedup && bundle.sqnr > 20 && mostDone > 0);
        QVERIFY(verify(request.output) > 20);

        std::ofstream(bundle.modelFile, std::ios::app) << "more";
        QCOMPARE(failureOf([&] { verify(request.output); }), Error::Kind::WorkFailed);
    }

    void aRecipeAndAFormatAreFollowed()
    {
        const QTemporaryDir folder;
        Request request = exampleInto(folder);
        request.calibration.clear();
        request.recipe = R"({"targets": [{"scheme": "float16"}]})";
        request.format = "pt2";
        std::string notes;
        const Bundle bundle = compress(request, {.onNote = [&](const auto& n) { notes += n; }});
        QVERIFY(bundle.modelFile.filename() == "model.pt2" && bundle.sqnr > 50);
        QVERIFY(notes.find("made-up inputs") != std::string::npos);

        QCOMPARE(failureOf([&] { compress(request); }), Error::Kind::BadInput);
        request.overwrite = true;
        QVERIFY(!failureOf([&] { compress(request); }));
        request.preset = "half";
        QCOMPARE(failureOf([&] { compress(request); }), Error::Kind::BadInput);
    }

    void aSearchEvaluationAndVerdictAgree()
    {
        const QTemporaryDir folder;
        Request request = exampleInto(folder);
        request.evaluation = fs::path(request.calibration).replace_filename("evaluation.npz");
        request.timeBudget = 0;
        QCOMPARE(failureOf([&] { search(request, {}); }), Error::Kind::BadInput);
        const SearchResult none = search(request, {.maxSizeBytes = 1000});
        QVERIFY(!none.bundle && !none.shortfall.empty() && !none.candidates.empty());

        const Bundle found = search(request, {.maxDrop = 5}).bundle.value();
        const Bundle read = readBundle(request.output);
        QVERIFY(read.verdict == "kept" && read.budget == 5 && read.loss.value().value < 5);
        QVERIFY(std::abs(read.loss.value().value - found.loss.value().value) < 1e-6);
        const Measurement measured = evaluate({request.output.string()}, request.evaluation);
        QCOMPARE(measured.sizeBytes, found.sizeBytes);
        QVERIFY(std::abs(measured.metrics.at("top1") - found.metrics.at("top1")) < 0.05);
    }

    void aRefusalSaysHowMuchWasLost()
    {
        const QTemporaryDir folder;
        Request request = exampleInto(folder);
        request.recipe = R"({"targets": [{"pruning": [{"method": "magnitude", "amount": 0.95}]}]})";
        try {
            compress(request);
            QFAIL("it was not refused");
        } catch (const OverBudget& refusal) {
            QVERIFY(refusal.loss().low > 10 && refusal.kind() == Error::Kind::WorkFailed);
        }
    }

    void aStopLeavesNothing()
    {
        const QTemporaryDir folder;
        std::stop_source source;
        const Monitor monitor{source.get_token(), [&](const Progress&) { source.request_stop(); }};
        QCOMPARE(failureOf([&] { compress(exampleInto(folder), monitor); }),
                 Error::Kind::Cancelled);
        QVERIFY(fs::is_empty(folder.path().toStdString()));
    }
};

QTEST_GUILESS_MAIN(LibraryTest)

#include "library_test.moc"
