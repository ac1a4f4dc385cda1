#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/pipeline/project.h"
#include "support/support.h"

#include <nlohmann/json.hpp>

using namespace bitpress;
using namespace bitpress::test;

namespace {

/// With a model and its samples in `folder`/data.
Project projectIn(const fs::path& folder)
{
    fs::create_directories(folder / "data");
    for (const char* name : {"net.py", "weights.pt", "samples.npz"}) {
        writeFile(folder / "data" / name, "");
    }
    Setup setup{(folder / "data/weights.pt").string(),
                OpenOptions{(folder / "data/net.py:make").string(), "ema", true, true},
                SampleChoice{folder / "data/samples.npz", {}, true}, Recipe{}};
    setup.recipe.seed = 7;
    setup.backend = pytorchBackend();
    return {setup, {{"first", setup, {{folder / "first", true}}, 3, Run::State::Queued}}};
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private slots:
    void aProjectMovesWithItsFolderAndKeepsNoLeave()
    {
        const ScratchFolder scratch;
        const fs::path moved = scratch.path() / "moved";
        projectIn(scratch.path() / "work").save(scratch.path() / "work/a.bitpress");
        fs::rename(scratch.path() / "work", moved);

        const Project loaded = Project::load(moved / "a.bitpress");
        Setup expected = *projectIn(moved).setup;
        expected.opening.trustCode = false;
        QVERIFY(loaded.setup == expected && loaded.runs.at(0).setup == expected);
        QVERIFY(loaded.missingFiles().empty());
        QCOMPARE(loaded.namedCode(), std::vector{expected.opening.architecture});
        const Run& run = loaded.runs[0];
        QCOMPARE(run.options.destination.folder, moved / "first");
        QVERIFY(!run.options.destination.overwrite);
        QCOMPARE(run.state, Run::State::Waiting);
        QCOMPARE(run.threads, 3);
    }

    void aProjectThatMovesAloneFindsItsFiles()
    {
        const ScratchFolder scratch;
        const Project project = projectIn(scratch.path() / "work");
        project.save(scratch.path() / "work/a.bitpress");
        fs::rename(scratch.path() / "work/a.bitpress", scratch.path() / "a.bitpress");
        QCOMPARE(Project::load(scratch.path() / "a.bitpress").setup->source, project.setup->source);
    }

    void aFormerPlaceDoesNotDependOnTheCurrentFolderOrItsSpelling()
    {
        const ScratchFolder scratch;
        const fs::path file = scratch.path() / "a.bitpress";
        const auto sourceIfFormerlyAt = [&](const fs::path& place) {
            writeFile(file,
                      prettyJson({{"bitpress_project_version", 1},
                                  {"setup", {{"model", "gone"}, {"recipe", Recipe().toJson()}}},
                                  {"absolute_paths", {{"gone", place.string()}}}}));
            return fs::path(Project::load(file).setup->source);
        };
        QCOMPARE(sourceIfFormerlyAt("."), scratch.path() / "gone");
        QCOMPARE(sourceIfFormerlyAt(scratch.path() / "."), scratch.path());
    }

    void findingOneMovedFileFindsItsNeighbours()
    {
        const ScratchFolder scratch;
        Project project = projectIn(scratch.path());
        fs::rename(scratch.path() / "data", scratch.path() / "archive");
        QCOMPARE(project.missingFiles().size(), 3);
        project.relocate(project.missingFiles()[0], scratch.path() / "archive/weights.pt");
        QVERIFY(project.missingFiles().empty());
        QCOMPARE(project.runs[0].setup.opening.architecture,
                 (scratch.path() / "archive/net.py:make").string());
    }

    void aRunThatWasCutOffIsStoppedUnlessItsBundleAppeared()
    {
        const ScratchFolder scratch;
        const Setup setup{fixture("residual.pt2").string(), OpenOptions{},
                          SampleChoice{fixture("residual.npz")}, Recipe{}};
        const Run run{"cut off", setup, {{scratch.path() / "bundle"}}, 1, Run::State::Running};
        const fs::path file = scratch.path() / "a.bitpress";
        Project{setup, {run}}.save(file);
        QCOMPARE(Project::load(file).runs.at(0).state, Run::State::Stopped);

        const auto sourceModel = openSourceModel(setup.source);
        const Report report = compress(*sourceModel, sourceModel->plan(setup.recipe, setup.backend),
                                       setup.samples, run.options, {});
        const Run found = Project::load(file).runs.at(0);
        QCOMPARE(found.state, Run::State::Done);
        QCOMPARE(found.report->toJson(), report.redacted().toJson());
    }

    void aFaultyFileNamesItsFault_data()
    {
        QTest::addColumn<QString>("content");
        QTest::addColumn<QString>("cause");
        QTest::newRow("newer") << R"({"bitpress_project_version": 2, "new": 1})" << "newer";
        QTest::newRow("a recipe") << R"({"targets": []})" << "targets";
        QTest::newRow("no version") << "{}" << "bitpress_project_version is missing";
        QTest::newRow("cut off") << R"({"bitpress_project_version": 1, "runs": [)"
                                 << "not valid JSON";
        QTest::newRow("no model") << R"({"bitpress_project_version": 1, "setup": {}})"
                                  << "setup: model is missing";
    }

    void aFaultyFileNamesItsFault()
    {
        QFETCH(QString, content);
        QFETCH(QString, cause);
        const ScratchFolder scratch;
        writeFile(scratch.path() / "a.bitpress", content.toStdString());
        VERIFY_CONTAINS(refusalOf([&] { Project::load(scratch.path() / "a.bitpress"); }), cause);
    }

    void onlyFiguresTakeTheDecimalMark()
    {
        const Message message = msg("%1 is off by %2").with("0.1", formatFixed(0.1, 1));
        QCOMPARE(message.text({.decimalMark = ","}), "0.1 is off by 0,1");
        QCOMPARE(message.text(), "0.1 is off by 0.1");
        QCOMPARE(msg("%1 rows", "%1 row", 1).with(1).text(), "1 row");
        QCOMPARE(msg("%1 rows", "%1 row", 0).with(0).text(), "0 rows");
    }
};

const Registration registeredProjectTest(create<ProjectTest>);

#include "project_test.moc"
