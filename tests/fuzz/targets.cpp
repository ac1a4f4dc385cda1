#include "fuzz/targets.h"

#include "engine/backends/gguf/family.h"
#include "engine/backends/gguf/vocabulary.h"
#include "engine/backends/onnx/onnx_backend.h"
#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/checkpoint/browse.h"
#include "engine/conversion/convert.h"
#include "engine/core/deadline.h"
#include "engine/core/installation.h"
#include "engine/data/image.h"
#include "engine/data/records.h"
#include "engine/data/sound.h"
#include "engine/data/synthetic.h"
#include "engine/data/text_records.h"
#include "engine/data/word_tags.h"
#include "engine/export/summary.h"
#include "engine/formats/numpy.h"
#include "engine/formats/onnx_outline.h"
#include "engine/formats/onnx_references.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/signature_json.h"
#include "engine/importers/onnx/onnx_importer.h"
#include "engine/integrations/versatil/run.h"
#include "engine/pipeline/bundles.h"
#include "engine/pipeline/calibrate.h"
#include "engine/pipeline/project.h"
#include "engine/pipeline/stored_weights.h"
#include "engine/plan/plan.h"
#include "engine/recipe/presets.h"
#include "engine/runtime/deployment.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/memory_estimate.h"

#include <nlohmann/json.hpp>

#include <ranges>

namespace bitpress::fuzz {
namespace {

// More would only be slow: a few bytes can rightly stand for a gigabyte.
constexpr int64_t mostBytesToRead = 1 << 20;
constexpr size_t storageBytes = 4096;

fs::path put(const fs::path& path, std::string_view bytes)
{
    fs::remove(path); // an earlier case may still have it mapped
    OutputFile file(path);
    file.write(bytes.data(), bytes.size());
    file.closeWithoutWaiting();
    return path;
}

void requireSame(const std::string& first, const std::string& second)
{
    if (first != second) {
        throw std::logic_error("writing and reading again changed something");
    }
}

/// Several files in one input: {"NAME": content}, where a number stands for so many bytes.
std::map<std::string, std::string> filesIn(std::string_view bytes)
{
    const Json all = parseJson(std::string(bytes), "the input");
    std::map<std::string, std::string> files;
    for (const auto& [name, content] : all.items()) {
        files[name] =
            content.is_number_unsigned()
                ? std::string(std::min<size_t>(content.get<size_t>(), mostBytesToRead), '<')
                : content.dump();
    }
    return files;
}

const SourceModel& sourceModelNamed(const std::string& name, const Case& given)
{
    static std::map<std::string, std::shared_ptr<const SourceModel>> opened;
    std::shared_ptr<const SourceModel>& sourceModel = opened[name];
    sourceModel =
        sourceModel ? sourceModel : openSourceModel((given.fixtures / (name + ".pt2")).string());
    return *sourceModel;
}

/// For one of several attempts, so that a refusal does not keep the others from running.
void attempt(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        if (error.remedy().empty()) {
            throw;
        }
    }
}

void readPt2Bytes(const Case& given)
{
    const fs::path file = put(given.folder / "model.pt2", given.bytes);
    attempt([&] { countPt2Parameters(file); });
    attempt([&] { holdsPickledWeights(file); });
    readPt2(file);
}

/// Here the values meet passes that believed the recorded shapes. Any exception will do, since a
/// job's boundary shows it; the sanitizers watch for the rest.
void runAndConvert(const SourceModel& sourceModel, const Plan& plan)
try {
    const Samples samples = SampleMaker(sourceModel.inputSpec()).make(2);
    if (MemoryEstimate(sourceModel.normalized).activationBytes(samples.largestShapes()) >
        mostBytesToRead) {
        return;
    }
    const Deadline deadline(std::chrono::seconds(3), {}); // a changed loop may never end
    const auto calibration = completeCalibration(sourceModel, plan, samples, deadline.job());
    const Model quantized =
        convert(prepare(sourceModel.normalized, plan, calibration->statistics, {}), plan);
    Interpreter(quantized, Kernels::Fastest).run(samples.batch().inputs, deadline.job());
    plan.backend->sizeOf(quantized, sourceModel.checkpoint.card, plan, {});
} catch (const std::exception&) {
    return;
}

/// The archive's entries, from `filesIn`, as far as the compressed file.
void readGraph(const Case& given)
{
    // Starting a Python to decompose a mutated operator would take seconds.
    const std::shared_ptr<void> restore(nullptr, [](void*) { choosePython({}); });
    choosePython("/dev/null");
    std::map<std::string, std::string> entries{{"m/archive_format", "pt2"}};
    for (const auto& [name, content] : filesIn(given.bytes)) {
        entries["m/" + name.substr(0, 200)] = content;
    }
    const fs::path file = given.folder / "model.pt2";
    fs::remove(file);
    writeZip(file, entries, ZipUse::Temporary);
    const auto sourceModel = openSourceModel(file.string());
    for (const auto& [preset, format] :
         {std::pair("default", onnxBackend()), std::pair("smallest", pytorchBackend())}) {
        attempt([&] {
            const Plan plan = sourceModel->plan(presetNamed(preset).recipe, format);
            sourceModel->requireFeasible(plan);
            runAndConvert(*sourceModel, plan);
        });
    }
}

void readWeightsFile(const fs::path& file)
{
    const auto weights = openWeights({.location = file, .kind = CheckpointKind::TorchWeights}, {});
    describe(weights->file.training).text();
    for (const StoredTensor& tensor : weights->file.tensors | std::views::take(16)) {
        if (tensor.bytes <= mostBytesToRead) {
            attempt([&] { viewTensor(*weights, tensor, {}); });
        }
    }
}

/// A whole file of torch.save's, or only the pickle inside its zip.
void readPickle(const Case& given)
{
    const fs::path file = put(given.folder / "model.pt", given.bytes);
    if (!given.bytes.starts_with("PK") && !given.bytes.starts_with("\x80\x02\x8a\x0a")) {
        std::map<std::string, std::string> entries{{"m/data.pkl", std::string(given.bytes)}};
        for (const char* key : {"0", "1", "2", "3", "4", "5", "6", "7"}) {
            entries[std::string("m/data/") + key] = std::string(storageBytes, '<');
        }
        writeZip(file, entries, ZipUse::Temporary);
    }
    readWeightsFile(file);
}

/// A whole file, or only its header.
void readSafetensors(const Case& given)
{
    std::string bytes(given.bytes);
    if (const uint64_t size = bytes.size(); bytes.starts_with('{')) {
        bytes = std::string(reinterpret_cast<const char*>(&size), sizeof size) + bytes +
                std::string(storageBytes, '<');
    }
    readWeightsFile(put(given.folder / "model.safetensors", bytes));
}

void readOnnx(const Case& given)
{
    const fs::path file = put(given.folder / "model.onnx", given.bytes);
    put(given.folder / "model.data", std::string(storageBytes, '<'));
    attempt([&] { containedDataOf(file); });
    attempt([&] { OnnxOutline(file).originOf("/layers.0/Conv", "QLinearConv"); });
    attempt([&] { importOnnx(file); }); // also what ONNX Runtime would have refused first
    attempt([&] {
        const auto sourceModel = openSourceModel(file.string());
        const Plan plan = sourceModel->plan(presetNamed("default").recipe, onnxBackend());
        sourceModel->requireFeasible(plan);
        runAndConvert(*sourceModel, plan);
    });
    readWeightsFile(file);
}

void readSamples(const fs::path& file, const SourceModel& sourceModel)
{
    const Samples samples = openSource(file, sourceModel.inputSpec(), 0, {});
    samples.slice(0, 4).batch();
}

void readNumpy(const Case& given)
{
    const bool isArchive = given.bytes.starts_with("PK");
    const fs::path file = put(given.folder / (isArchive ? "x.npz" : "x.npy"), given.bytes);
    attempt([&] { readSamples(file, sourceModelNamed("stack", given)); });
    const Tensor array =
        isArchive ? NpzFile(file).read("x") : parseNpy(Storage::map(file), file.string());
    writeNpz(given.folder / "copy.npz", {{"x", array}}, ZipUse::Temporary);
    const Tensor copy = NpzFile(given.folder / "copy.npz").read("x");
    requireSame(formatShape(array.shape()), formatShape(copy.shape()));
    requireSame(std::string(array.contiguous().extent().view()), std::string(copy.extent().view()));
}

void readTableFile(const Case& given)
{
    const fs::path file = put(given.folder / "table.csv", given.bytes);
    attempt([&] { Records::fromJson(file, "").columnTitled(labelTitles()); });
    attempt([&] { readSamples(file, sourceModelNamed("stack", given)); });
    attempt([&] { openDataset(file, sourceModelNamed("residual", given).inputSpec()); });
    for (const TableRow& row : readTable(file, "")) {
        looksNumeric(row.cell(0));
        parseWholeNumber(row.cell(1));
    }
}

/// As a COCO file for a detector and for a segmenter, and as YOLO's or CoNLL's lines.
void readLabelFile(const Case& given)
{
    const auto modelGiving = [](const Shape& output) {
        Signature signature{.inputs = {{.name = "image"}}, .outputs = {"y"}, .outputForms = {{}}};
        std::ranges::transform(Shape{1, 3, 4, 4}, std::back_inserter(signature.inputs[0].axes),
                               Axis::fixedAt);
        std::ranges::transform(output, std::back_inserter(signature.outputForms[0].axes),
                               Axis::fixedAt);
        return InputSpec(signature, {.preprocessing = ImagePreprocessing()});
    };
    const auto read = [](const fs::path& source, const InputSpec& model) {
        openDataset(source, model)->annotationOf(0);
    };
    put(given.folder / "a.pgm", "P5 4 4 255\n" + std::string(16, 'x'));
    const fs::path coco = put(given.folder / "coco.json", given.bytes);
    put(given.folder / "a.txt", given.bytes);
    attempt([&] { readConll(put(given.folder / "a.conll", given.bytes), ""); });
    attempt([&] { read(coco, modelGiving({1, 7, 16})); });
    given.bytes.starts_with('{') ? read(coco, modelGiving({1, 3, 4, 4}))
                                 : read(given.folder, modelGiving({1, 7, 16}));
}

/// As questions, translations and chats, up to where they would need a tokenizer.
void readTexts(const Case& given)
{
    Signature signature{.inputs = {{.name = "input_ids"}}, .outputs = {"y"}, .outputForms = {{}}};
    signature.inputs[0].axes = {Axis::fixedAt(1), Axis::fixedAt(16)};
    signature.outputForms[0].axes = signature.inputs[0].axes;
    const InputSpec model(signature, {});
    const bool isJson = given.bytes.starts_with('{');
    const fs::path file = put(given.folder / (isJson ? "texts.json" : "texts.tsv"), given.bytes);
    const Job job;
    SourceLayout layout;
    const SourceRequest request{file, model, job, layout};
    attempt([&] { openQuestions(request); });
    attempt([&] { samplesOfTranslations(request, 16); });
    attempt([&] { openTexts(request); });
    const Records records = readTextRecords(request, {});
    if (holdsChats(records)) {
        for (const TableRow& row : records.rows) {
            readChat(row.cell(0), records.placeOf(row));
        }
    }
}

void readSound(const Case& given)
{
    const fs::path file = put(given.folder / "clip.wav", given.bytes);
    const double seconds = secondsOfClip(file);
    readClip(file, seconds / 2, std::min(seconds, (seconds / 2) + 1), 16'000);
}

/// A language model's JSON files, from `filesIn`, as a GGUF file takes them in.
void readLanguageModelFiles(const Case& given)
{
    std::map<std::string, std::string> files = filesIn(given.bytes);
    for (const char* name : {"config.json", "tokenizer.json", "tokenizer_config.json"}) {
        put(given.folder / name, files[name]);
    }
    const TokenIds endTokens =
        GenerationSettings::fromJson(parseJson(files["generation"], "the card"), "the card")
            .endTokens;
    const GgufFamily family(given.folder);
    Gguf file;
    for (const std::string name :
         {"token_embd", "position_embd", "blk.0.ffn_up", "blk.0.attn_q", "blk.0.attn_k"}) {
        file.tensors.push_back({.name = name + ".weight", .shape = {32, 32}});
        family.interleavedRowsOf(name);
    }
    family.describe(file);
    addVocabulary(file, given.folder, 32, family.configuration(), endTokens);
    file.byteSize();
}

void readRecipe(const Case& given)
{
    const Recipe recipe = Recipe::load(put(given.folder / "recipe.json", given.bytes));
    const std::string written = prettyJson(recipe.toJson());
    try {
        requireSame(written, prettyJson(Recipe::fromJson(parseJson(written, ""), "").toJson()));
    } catch (const Error& error) {
        throw std::logic_error(std::string("its own output is refused: ") + error.what());
    }
    attempt([&] { sourceModelNamed("residual", given).plan(recipe, pytorchBackend()); });
}

void readYaml(const Case& given)
{
    const fs::path file = put(given.folder / versatilConfigFile, given.bytes);
    attempt([&] { sourceModelNamed("residual", given).loadRecipe(file); });
    describe(readVersatilRun(given.folder).observations);
}

void readProject(const Case& given)
{
    const fs::path file = put(given.folder / "work.bitpress", given.bytes);
    const Project project = Project::load(file);
    project.missingFiles();
    project.namedCode();
    for (const Run& run : project.runs) {
        run.commandLine();
        if (run.report) {
            readableReport(*run.report);
        }
    }
    project.save(file);
    const std::string written = readFile(file);
    try {
        Project::load(file).save(file);
    } catch (const Error& error) {
        throw std::logic_error(std::string("its own output is refused: ") + error.what());
    }
    requireSame(written, readFile(file));
}

/// A bundle's JSON files, from `filesIn`.
void readBundle(const Case& given)
{
    std::map<std::string, std::string> files = filesIn(given.bytes);
    for (const char* name : {bundle::manifestFile, bundle::reportFile, bundle::cardFile}) {
        put(given.folder / name, files[name]);
    }
    readFacts(given.folder, CheckpointKind::Bundle);
    attempt([&] {
        signatureFromJson(parseJson(files["model.signature.json"], "the signature"),
                          "the signature");
    });
    const Bundle opened = openBundle(given.folder);
    attempt([&] { alteredFiles(given.folder, opened.manifest, {}); });
    if (opened.report) {
        readableReport(*opened.report);
        attempt([&] { InputSpec(sourceModelNamed("residual", given).signature, *opened.card); });
    }
}

/// The two formats that no library decodes for us.
void readImage(const Case& given)
{
    const bool isOurs = given.bytes.starts_with("BM") || given.bytes.starts_with('P');
    decodeImage(put(given.folder / "image.bmp", isOurs ? given.bytes : ""));
}

} // namespace

const std::map<std::string, Target>& targets()
{
    static const std::map<std::string, Target> all{
        {"pt2", readPt2Bytes},     {"graph", readGraph},
        {"pickle", readPickle},    {"safetensors", readSafetensors},
        {"onnx", readOnnx},        {"numpy", readNumpy},
        {"table", readTableFile},  {"recipe", readRecipe},
        {"yaml", readYaml},        {"project", readProject},
        {"bundle", readBundle},    {"image", readImage},
        {"labels", readLabelFile}, {"texts", readTexts},
        {"sound", readSound},      {"gguf", readLanguageModelFiles}};
    return all;
}

bool accepts(Target target, const Case& given)
{
    bool accepted = false;
    attempt([&] {
        target(given);
        accepted = true;
    });
    return accepted;
}

} // namespace bitpress::fuzz
