#include "engine/data/dataset.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/data/decoded_dataset.h"
#include "engine/data/image_dataset.h"
#include "engine/data/sources.h"
#include "engine/data/tokenizer.h"
#include "engine/metrics/user_metric.h"

namespace bitpress {
namespace {

/// Reads a table as texts, files or feature vectors, depending on the model's inputs.
std::unique_ptr<Dataset> openTable(const SourceRequest& request)
{
    if (request.inputSpec.takesText()) {
        return openTexts(request);
    }
    if (request.inputSpec.takesSound()) {
        return openClipList(request);
    }
    return takesOneImage(request.inputSpec.signature) ? openImageList(request)
                                                      : openVectorTable(request);
}

std::unique_ptr<Dataset> openJson(const SourceRequest& request)
{
    if (takesOneImage(request.inputSpec.signature)) {
        return openCoco(request);
    }
    return request.inputSpec.takesSound() ? openClipList(request) : openTexts(request);
}

std::unique_ptr<Dataset> openFolder(const SourceRequest& request)
{
    const Integration* integration = request.inputSpec.sidecars.integration;
    if (integration != nullptr) {
        return integration->openSamples(request);
    }
    if (takesOneImage(request.inputSpec.signature)) {
        return openImageFolder(request);
    }
    std::unique_ptr<Dataset> arrays = openArrayFolder(request);
    return arrays ? std::move(arrays) : openClipFolder(request);
}

} // namespace

Message whatToGive(const InputSpec& inputSpec)
{
    if (const Integration* integration = inputSpec.sidecars.integration) {
        return integration->info().whatToGive;
    }
    switch (inputSpec.task.kind->info().annotation) {
    case AnnotationKind::Boxes:
        return msg("Give a COCO file, a YOLO folder, or a folder of photos.");
    case AnnotationKind::Mask:
        return msg("Give a COCO file, a CSV of image and mask files, or a folder of photos.");
    case AnnotationKind::Answers:
        return msg("Give a SQuAD file, or a table with the columns question, context and answers.");
    case AnnotationKind::Reference:
        return msg("Give a table of sources and their references, or a text with a source on each "
                   "line.");
    default:
        break;
    }
    if (inputSpec.task.kind->info().predictsNextToken) {
        return msg(
            "Give running text as .txt, chats as JSON Lines with \"messages\", or a table of "
            "texts.");
    }
    if (inputSpec.takesSound()) {
        return msg("Give a folder of WAV, FLAC, MP3 or Ogg clips, or a CSV of their paths with "
                   "transcripts or labels.");
    }
    if (inputSpec.takesText()) {
        return msg("Give texts as CSV, TSV, JSON Lines or .txt, or token ids as .npz.");
    }
    if (inputSpec.signature.takesWholeCalls) {
        return msg("Give a folder with an .npz file for each call, or one file whose arrays have a "
                   "further first axis that counts the calls.");
    }
    return takesOneImage(inputSpec.signature)
               ? msg("Give a folder of images, a CSV of image files and labels, or arrays as .npz, "
                     ".npy or .safetensors.")
               : msg("Give arrays as .npz, .npy or .safetensors, or a CSV with a sample in each "
                     "row.");
}

std::vector<int64_t> Dataset::labelsOf(int64_t index) const
{
    const std::vector<int64_t>& classes = m_labels.classes;
    const int64_t each = std::ssize(classes) / size();
    return {classes.begin() + (index * each), classes.begin() + ((index + 1) * each)};
}

Annotation Dataset::annotationOf(int64_t index) const
{
    if (m_labels.values.count() == 0) {
        return {};
    }
    const Tensor own = m_labels.values.rows(index, 1).clone().as(DType::Float64);
    return {true, {own.values<double>().begin(), own.values<double>().end()}};
}

size_t Dataset::contentKeyOf(int64_t index) const
{
    size_t key = 0;
    for (const Tensor& input : load(index)) {
        key = (key * 31) + std::hash<std::string_view>()(input.contiguous().extent().view());
    }
    return key;
}

std::string Dataset::digestOf(int64_t index) const
{
    std::string digests;
    for (const Tensor& input : load(index)) {
        digests += sha256(input.contiguous().extent().view());
    }
    return sha256(digests);
}

InputSpec::InputSpec(Signature model, const ModelCard& ownCard, SidecarFiles files,
                     DataSettings corrections)
    : signature(std::move(model)), card(corrections.appliedTo(ownCard)),
      task(TaskSpec::of(signature, card)), sidecars(std::move(files)),
      settings(std::move(corrections)), tokenizer(std::make_shared<SharedTokenizer>(sidecars))
{
    if (settings.usualPreprocessing && !card.preprocessing && takesOneImage(signature)) {
        card.preprocessing = stepsOf(*settings.usualPreprocessing, signature);
        card.preprocessingObstacle.clear();
    }
    if (!settings.metric.empty()) {
        task.userMetric = std::make_shared<UserMetric>(settings.metric);
    }
}

const GenerationSettings& InputSpec::requireGeneration() const
{
    if (!signature.generates) {
        throw inputError(
            task.kind->info().predictsNextToken
                ? msg("The model has no key-value cache, so it can score a text, but not write "
                      "one.")
                : msg("The model answers in one call, and does not generate."),
            msg("Open a language model, a translator or Whisper from its Hugging Face folder, or "
                "export its bundle again as ONNX or .pt2."));
    }
    if (!card.generation) {
        throw inputError(msg("The model has no card that says how it starts and ends a text."),
                         msg("Give the folder of its bundle, not a file in it."));
    }
    return *card.generation;
}

InputSpec InputSpec::withTask(const Task* kind) const
{
    InputSpec other = *this;
    other.card.task = kind;
    other.task = TaskSpec::of(signature, other.card);
    other.task.userMetric = task.userMetric;
    return other;
}

std::shared_ptr<const Dataset> openDataset(const fs::path& path, const InputSpec& inputSpec,
                                           const Job& job, SourceLayout* layout)
{
    // By file ending; "/" stands for a folder.
    static const std::map<std::string, decltype(&openTable)> sources{
        {"/", openFolder},       {".csv", openTable},
        {".tsv", openTable},     {".txt", openTable},
        {".parquet", openTable}, {".xlsx", openTable},
        {".jsonl", openJson},    {".ndjson", openJson},
        {".conll", openTexts},   {".bio", openTexts},
        {".iob", openTexts},     {".iob2", openTexts},
        {".json", openJson},     {".npz", openArrays},
        {".npy", openArrays},    {".safetensors", openArrays},
    };
    requireExists(path);
    const auto source = sources.find(fs::is_directory(path) ? "/" : extensionOf(path));
    if (source == sources.end()) {
        throw inputError(msg("%1 is not a kind of samples that Bitpress reads.").with(path),
                         whatToGive(inputSpec));
    }
    job.begin(msg("Opening %1").with(path.filename()));
    SourceLayout unwanted;
    const std::shared_ptr<const Dataset> dataset = source->second(
        {path, sourceSpecOf(inputSpec), job, layout != nullptr ? *layout : unwanted});
    if (dataset->size() == 0) {
        throw inputError(msg("%1 holds no samples.").with(path), whatToGive(inputSpec));
    }
    return withDecoderInputs(dataset, inputSpec);
}

std::string describeInputs(const Signature& signature)
{
    std::vector<std::string> inputs;
    inputs.reserve(signature.inputs.size());
    for (const InputPort& input : signature.inputs) {
        inputs.push_back(input.name + " " + input.shapeText());
    }
    return join(inputs);
}

void requireShapeFits(const Shape& shape, const InputPort& port, const std::string& where)
{
    bool fits = shape.size() == port.axes.size();
    for (size_t i = port.batched ? 1 : 0; fits && i < shape.size(); ++i) {
        const Axis& axis = port.axes[i];
        fits = shape[i] >= axis.min && shape[i] <= axis.max;
        if (!fits && !axis.isFixed()) {
            throw inputError(
                msg("%1 has the shape %2, but the model takes %3 to %4 along axis %5 of \"%6\".")
                    .with(where, formatShape(shape), axis.min, axis.max, i, port.name),
                msg("Resize the samples, or export the model with a wider range."));
        }
    }
    if (fits) {
        return;
    }
    const bool channelsLast = shape.size() == 4 && port.axes.size() == 4 &&
                              port.axes[1].isFixed() && shape[3] == port.axes[1].min;
    throw inputError(msg("%1 has the shape %2, but the model's input \"%3\" takes %4.")
                         .with(where, formatShape(shape), port.name, port.shapeText()),
                     channelsLast ? msg("Put the channels first, with transpose(0, 3, 1, 2).")
                                  : msg("Save the samples in that shape, where N counts them."));
}

} // namespace bitpress
