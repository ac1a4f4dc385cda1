#include "engine/checkpoint/checkpoint.h"

#include "engine/checkpoint/hub_folder.h"
#include "engine/checkpoint/importer.h"
#include "engine/formats/containment.h"
#include "engine/formats/pt2/archive.h"
#include "engine/graph/widen.h"
#include "engine/python/wording.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

Capture graphFileOf(const Source& source, const OpenOptions& options, const Job& job)
{
    if (source.kind == CheckpointKind::Bundle) {
        throw inputError(msg("%1 is a bundle, so it is compressed already.").with(source.location),
                         msg("Open the float model that it was made from."));
    }
    const bool hasGraph = source.factory || source.kind == CheckpointKind::ExportedProgram ||
                          source.kind == CheckpointKind::Onnx;
    if (hasGraph && !options.architecture.empty()) {
        throw inputError(msg("%1 has an architecture of its own.").with(source.text),
                         msg("Leave out --architecture, or open a file of weights."));
    }
    if (!options.weights.empty() && options.architecture.empty() &&
        (source.factory || !holdsOnlyWeights(*source.kind))) {
        throw inputError(msg("%1 has only one set of weights.").with(source.text),
                         msg("Leave out --weights."));
    }
    for (const auto& [name, importer] : importers()) {
        if (importer->opens(source, options)) {
            return importer->import(source, options, job);
        }
    }
    throw std::logic_error("no importer opens the source");
}

ModelCard cardInside(const Pt2Archive& archive, const fs::path& file)
{
    const auto inside = archive.extraFiles.find(ModelCard::archiveName);
    if (inside == archive.extraFiles.end()) {
        return {};
    }
    checkJsonLimits(inside->second, file.string());
    return ModelCard::fromJson(Json::parse(inside->second, nullptr, /*allow_exceptions=*/false),
                               (file / ModelCard::archiveName).string());
}

} // namespace

SidecarFiles SidecarFiles::beside(const fs::path& modelFile, bool trustCode)
{
    const fs::path parent = modelFile.parent_path();
    for (const auto& [name, integration] : integrations()) {
        if (integration->hasSidecars(parent)) {
            return {.run = parent, .integration = integration, .trustCode = trustCode};
        }
    }
    for (const fs::path& folder : {parent / "tokenizer", parent, repositoryOf(modelFile)}) {
        if (fs::exists(folder / "tokenizer.json") || fs::exists(folder / "tokenizer_config.json")) {
            if (folder == parent / "tokenizer") {
                memberOf(parent, "tokenizer");
            }
            requireTokenizerContained(folder);
            return {.tokenizer = folder, .trustCode = trustCode};
        }
    }
    return {};
}

fs::path cardFileOf(const fs::path& modelFile)
{
    return fs::path(modelFile).replace_extension(".card.json");
}

std::optional<ModelCard> cardBeside(const fs::path& modelFile)
{
    const fs::path file = memberOf(modelFile.parent_path(), cardFileOf(modelFile).filename());
    return fs::exists(file) ? std::optional(ModelCard::fromJson(readJsonFile(file), file.string()))
                            : std::nullopt;
}

void Checkpoint::requireUnchanged() const
{
    if (graphFile == source.location) { // a capture is never rewritten in place
        bitpress::requireUnchanged(graphFile, stamp);
    }
}

Checkpoint openCheckpoint(const Source& source, const OpenOptions& options, const Job& outerJob)
{
    Checkpoint checkpoint{source, options};
    const Job job = outerJob.recordingTo(checkpoint.notices);
    Capture capture = graphFileOf(source, options, job);
    const fs::path& file = checkpoint.graphFile = capture.file;
    checkpoint.temporaryExport = capture.temporary;
    checkpoint.stamp = FileStamp::of(file);

    const std::optional<ModelCard> beside = cardBeside(file);
    checkpoint.sidecars = SidecarFiles::beside(file, options.trustCode);
    if (capture.model) {
        checkpoint.card = beside.value_or(capture.card);
        checkpoint.model = std::move(*capture.model);
        return checkpoint;
    }
    job.begin(msg("Reading %1").with(source.name));
    Pt2Archive archive = readPt2(file, job);
    checkpoint.card = beside ? *beside : cardInside(archive, file);
    checkpoint.model = std::move(archive.model);
    if (const std::optional<DType> narrow = narrowFloatTypeOf(checkpoint.model)) {
        job.tell(noticeFromPython({"widened", nameOf(*narrow)}));
        checkpoint.model = widened(checkpoint.model);
    }
    return checkpoint;
}

} // namespace bitpress
