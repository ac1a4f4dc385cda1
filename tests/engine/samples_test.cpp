#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/formats/numpy.h"
#include "engine/pipeline/sample_sets.h"
#include "support/support.h"

using namespace bitpress;
using namespace bitpress::test;

class SamplesTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    std::shared_ptr<const SourceModel> m_sourceModel;
    Listener m_listener;

    /// "cat/0.jpg=1 dog/1.jpg=0"
    QString contentsOf(const fs::path& source)
    {
        m_listener = {};
        const InputSpec inputSpec{m_sourceModel->signature,
                                  {.classNames = {"Dog", "cat, house cat", "crane", "crane"},
                                   .preprocessing = ImagePreprocessing{}}};
        const auto dataset = openDataset(source, inputSpec, m_listener.job());
        std::vector<std::string> items;
        for (int64_t i = 0; i < dataset->size(); ++i) {
            const std::string label =
                dataset->labelsOf(i).empty() ? "" : "=" + std::to_string(dataset->labelsOf(i)[0]);
            items.push_back(fs::relative(dataset->nameOf(i), m_folder.path()).string() + label);
        }
        return QString::fromStdString(join(items, " "));
    }

    QString contentsOfList(const QByteArray& text)
    {
        writeFile(m_folder.path() / "list.csv", text.toStdString());
        return contentsOf(m_folder.path() / "list.csv");
    }

private slots:
    void initTestCase()
    {
        m_sourceModel = openSourceModel(fixture("residual.pt2").string());
        fs::copy(fixture("images"), m_folder.path(), fs::copy_options::recursive);
    }

    void listsReadAlikeHoweverTheyAreSaved_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("clean") << QByteArray("file,label\ncat/0.jpg,1\ndog/1.jpg,0\n");
        QTest::newRow("no header") << QByteArray("cat/0.jpg,1\ndog/1.jpg,0");
        QTest::newRow("names") << QByteArray(
            "Class,Path\n\"House Cat\",cat/0.jpg\ndog,dog/1.jpg\n");
        QTest::newRow("tabs") << QByteArray("file\tlabel\rcat/0.jpg\t1\rdog/1.jpg\t0\r");
        QTest::newRow("spreadsheet")
            << QByteArray("\xEF\xBB\xBFPhotos, June;;\r\n;;\r\n FILE ; Label;\r\n"
                          "cat\\0.jpg;1,0;\r\n;;\r\ndog\\1.jpg;0,0;\r\n");
        QTest::newRow("savetxt") << QByteArray("cat/0.jpg,1.000e+00\ndog/1.jpg,0.000e+00");
        QTest::newRow("index column")
            << QByteArray(",file,label\n0,cat/0.jpg,1.0\n1,dog/1.jpg,0.0\n");
    }

    void listsReadAlikeHoweverTheyAreSaved()
    {
        QFETCH(const QByteArray, text);
        QCOMPARE(contentsOfList(text), "cat/0.jpg=1 dog/1.jpg=0");
    }

    void badListsNameTheLine_data()
    {
        QTest::addColumn<QByteArray>("row");
        QTest::addColumn<QString>("message");
        QTest::newRow("file") << QByteArray("cat/9.jpg,1") << "line 3: there is no file";
        QTest::newRow("index") << QByteArray("cat/1.jpg,10") << "from 0 to 9";
        QTest::newRow("name") << QByteArray("cat/1.jpg,Dogg") << "Did you mean \"Dog\"?";
        QTest::newRow("ambiguous") << QByteArray("cat/1.jpg,crane") << "several classes";
        QTest::newRow("thousands") << QByteArray("cat/1.jpg,1.000") << "line 3: the label";
        QTest::newRow("quote") << QByteArray("\"cat/1.jpg,1") << "line 3: a quotation mark";
    }

    void badListsNameTheLine()
    {
        QFETCH(const QByteArray, row);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(refusalOf([&] { contentsOfList("file,label\ncat/0.jpg,1\n" + row); }),
                        message);
    }

    void foldersGiveLabelsByNameAndReportWhatTheyLeaveOut()
    {
        writeFile(m_folder.path() / "cat" / "notes.txt", "");
        writeFile(m_folder.path() / "cat" / "._0.jpg", "");
        QCOMPARE(contentsOf(m_folder.path()),
                 "cat/0.jpg=1 cat/1.jpg=1 cat/2.jpg=1 dog/0.jpg=0 dog/1.jpg=0 dog/2.jpg=0");
        VERIFY_CONTAINS(m_listener.text(), "notes.txt");
        QCOMPARE(contentsOf(m_folder.path() / "dog"), "dog/0.jpg dog/1.jpg dog/2.jpg");
    }

    void aStrayImageCostsTheOthersNoLabels()
    {
        fs::copy(m_folder.path() / "cat" / "0.jpg", m_folder.path() / "overview.JPG");
        VERIFY_CONTAINS(contentsOf(m_folder.path()), "dog/2.jpg=0");
        VERIFY_CONTAINS(m_listener.text(),
                        "outside its class folders, and are left out: overview.JPG");
    }

    void aSourceSortedByClassIsSampledAcrossClasses()
    {
        std::vector<int64_t> labels(90, 0);
        labels.resize(100, 1);
        const fs::path file = m_folder.path() / "sorted.npz";
        writeNpz(file,
                 {{"x", Tensor(DType::Float32, {100, 3, 16, 16})}, {"label", Tensor::of(labels)}});
        for (const uint64_t seed : {0, 1, 2, 3, 4, 5}) {
            const Batch first =
                openSource(file, m_sourceModel->inputSpec(), seed, {}).slice(0, 20).batch();
            QCOMPARE(std::ranges::count(first.groundTruth.labels, 1), 2);
        }
    }

    void aCopyUnderAnotherNameCountsAsOverlap()
    {
        fs::copy(m_folder.path() / "cat" / "1.jpg", m_folder.path() / "dog" / "copy.jpg");
        m_listener = {};
        const SampleSets sets =
            openSamples(*m_sourceModel, {m_folder.path() / "cat", m_folder.path() / "dog"},
                        {.data = DataSettings{.usualPreprocessing = UsualPreprocessing::Plain}},
                        m_listener.job());
        QCOMPARE(sets.evaluation.size(), 3);
        VERIFY_CONTAINS(m_listener.text(), "also used for calibration are left out: 1");
    }

    void heldOutSamplesAreNeverCalibratedOn()
    {
        const fs::path file = fixture("residual.npz");
        for (const SampleChoice& choice :
             {SampleChoice{file, {}, true}, SampleChoice{file, file, true}}) {
            const SampleSets sets = openSamples(*m_sourceModel, choice, {});
            QCOMPARE(sets.calibration.size(), 36);
            QCOMPARE(sets.evaluation.without(sets.calibration).size(), 12);
        }
        const SampleSets overlapping =
            openSamples(*m_sourceModel, {file, file}, {.calibrationSteps = 1});
        QCOMPARE(overlapping.calibration.size(), 8);
        QCOMPARE(overlapping.evaluation.size(), 40);
    }
};

const Registration registeredSamplesTest(create<SamplesTest>);

#include "samples_test.moc"
