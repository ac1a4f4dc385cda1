// The fuzzer's targets, on their seeds and a fixed series of changes to them.

#include "engine/checkpoint/browse.h"
#include "engine/core/scratch_folder.h"
#include "engine/data/sound.h"
#include "engine/formats/yaml.h"
#include "fuzz/json_mutator.h"
#include "fuzz/targets.h"
#include "support/support.h"

using namespace bitpress;
using namespace bitpress::test;

namespace {

constexpr int changesOfEachSeed = 40;

std::string changed(std::string bytes, std::mt19937& random)
{
    if (std::optional<std::string> json = fuzz::mutatedJson(bytes, random)) {
        return *json;
    }
    for (unsigned count = 1 + (random() % 4); count > 0; --count) {
        bytes[random() % bytes.size()] = static_cast<char>(random());
    }
    return random() % 8 == 0 ? bytes.substr(0, random() % bytes.size()) : bytes;
}

} // namespace

class ParsersTest : public QObject {
    Q_OBJECT

private slots:
    void aBundlesImpossibleCountIsNotListed()
    {
        const ScratchFolder scratch;
        const std::string seed = readFile(fixture("seeds/bundle/0"));
        fuzz::targets().at("bundle")({seed, scratch.path(), fixture("")});
        writeFile(scratch.path() / "report.json", R"({"modules": [{"parameters": 1e300}]})");
        const CheckpointFacts facts = readFacts(scratch.path(), CheckpointKind::Bundle);
        QVERIFY(facts.fault.empty() && !facts.parameters);
    }

    void aClipShorterThanOneResampledSampleGivesOne()
    {
        using namespace std::string_literals;
        const ScratchFolder scratch;
        const fs::path file = scratch.path() / "click.wav"; // one frame of 16 bits at 48 kHz
        writeFile(file, "RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xbb\0\0\0\x77\1\0\2\0\x10\0"
                        "data\2\0\0\0\0\x40"s);
        QCOMPARE(readClip(file, 0, secondsOfClip(file), 16'000).size(), 1U);
    }

    void yamlsEscapedSpacesAreUnicode()
    {
        const ScratchFolder scratch;
        const fs::path file = scratch.path() / "names.yaml";
        writeFile(file, R"("a\_b": "à\_模\N")");
        QCOMPARE(readYamlFile(file).dump(-1, ' ', true),
                 R"({"a\u00a0b":"\u00e0\u00a0\u6a21\u0085"})");
    }

    void aRepositoryWithOnlyOnnxIsListedAsThat()
    {
        const ScratchFolder scratch;
        fs::create_directory(scratch.path() / "onnx");
        fs::copy(fixture("seeds/onnx/0"), scratch.path() / "onnx/model.onnx");
        writeFile(scratch.path() / "config.json", R"({"model_type": "bert"})");
        const CheckpointFacts facts = readFacts(scratch.path(), CheckpointKind::HuggingFaceFolder);
        QVERIFY(facts.fault.empty() && facts.kind == CheckpointKind::Onnx && facts.parameters > 0);
    }

    void anyBytesAreReadOrRefused_data()
    {
        QTest::addColumn<QString>("name");
        for (const auto& [name, target] : fuzz::targets()) {
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
        }
    }

    void anyBytesAreReadOrRefused()
    {
        QFETCH(QString, name);
        const fuzz::Target target = fuzz::targets().at(name.toStdString());
        const ScratchFolder scratch;
        std::mt19937 random(0); // NOLINT(bugprone-random-generator-seed): the same on every run
        int refused = 0;
        for (const fs::directory_entry& seed : entriesOf(fixture("seeds") / name.toStdString())) {
            const std::string bytes = readFile(seed);
            target({bytes, scratch.path(), fixture("")}); // it must be read, or it leads nowhere
            for (int i = 0; i < changesOfEachSeed; ++i) {
                const std::string input = changed(bytes, random);
                refused += fuzz::accepts(target, {input, scratch.path(), fixture("")}) ? 0 : 1;
            }
        }
        QVERIFY(refused > 0);
    }
};

const Registration registeredParsersTest(create<ParsersTest>);

#include "parsers_test.moc"
