// toy_backend.cpp and toy_task.cpp each add one kind to its table, and nothing else is edited.

#include "cli/run.h"
#include "engine/core/scratch_folder.h"
#include "ui/driver.h"

#include <QDialog>

#include <iostream>
#include <sstream>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

struct CommandResult {
    int code = 0;
    std::string output;
};

CommandResult runCommand(const std::vector<std::string>& words)
{
    std::vector<const char*> arguments{"bitpress-cli"};
    std::ranges::transform(words, std::back_inserter(arguments), &std::string::c_str);
    const std::ostringstream output;
    std::streambuf* const terminal = std::cout.rdbuf(output.rdbuf());
    const int code = cli::run(static_cast<int>(arguments.size()), arguments.data());
    std::cout.rdbuf(terminal);
    return {code, output.str()};
}

} // namespace

class ExtensionTest : public QObject {
    Q_OBJECT

private slots:
    void theCommandLineExportsVerifiesAndEvaluatesWithThem()
    {
        const std::string help = runCommand({"compress", "--help"}).output;
        VERIFY_CONTAINS(toQString(help), "toy: Toy runtime");
        VERIFY_CONTAINS(toQString(help), "two_guesses: Two guesses");
        VERIFY_CONTAINS(toQString(runCommand({"completion", "bash"}).output), "gguf toy");

        const ScratchFolder scratch;
        const fs::path folder = scratch.path() / "bundle";
        const Example example = builtInExample();
        const CommandResult exported =
            runCommand({"compress", example.model, "--output", folder, "--format", "toy", "--task",
                        "two_guesses", "--calibration", example.calibration, "--evaluation",
                        example.evaluation, "--json"});
        QVERIFY2(exported.code == 0, exported.output.c_str());
        const Json report = Json::parse(exported.output);
        QCOMPARE(report["quality"]["measure"].get<std::string>(), "top2");
        QVERIFY(readFile(folder / "model.toy").starts_with("toy model"));
        QCOMPARE(runCommand({"verify", folder}).code, 0);

        const auto scoreOf = [&](const char* metric, std::vector<std::string> options) {
            options.insert(options.begin(),
                           {"evaluate", folder, "--evaluation", example.evaluation, "--json"});
            return Json::parse(runCommand(options).output).at("metrics").at(metric).get<double>();
        };
        QCOMPARE_GT(scoreOf("top2", {}), scoreOf("top1", {"--task", "classification"}));
    }

    void theWindowListsThemAndExportsWithThem()
    {
        const ScratchFolder scratch;
        Driver driver;
        QVERIFY(driver.openExample());
        choose(driver.find<QComboBox>("format"), "Toy runtime");
        driver.clickTool("data");
        choose(driver.find<QComboBox>("task"), "Two guesses");
        driver.find<QDialog>()->accept();
        driver.exportTo(scratch.path() / "bundle");
        QVERIFY(driver.waitForRuns());
        QCOMPARE(driver.visibleErrors(), "");
        const Report report = openBundle(scratch.path() / "bundle").report.value();
        QCOMPARE(report.backend->info().name, "toy");
        QCOMPARE(report.evaluation.value().quality.scores.at(0).metric->name, "top2");
    }
};

const Registration registeredExtensionTest(create<ExtensionTest>);

#include "extension_test.moc"
