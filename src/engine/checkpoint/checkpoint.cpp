#include "engine/checkpoint/checkpoint.h"

#include "engine/checkpoint/capture.h"
#include "engine/core/error.h"
#include "engine/formats/pt2/archive.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

constexpr std::string_view hubPrefix = "hf:";

void locate(Checkpoint& checkpoint, const std::string& source, const Job& job)
{
    if (source.starts_with(hubPrefix)) {
        checkpoint.source = source;
        checkpoint.name = fs::path(source.substr(hubPrefix.size())).filename().string();
        checkpoint.location = fetchFromHub(source.substr(hubPrefix.size()), job);
        return;
    }
    const fs::path path(source);
    if (!fs::exists(path) && path.is_relative() && std::distance(path.begin(), path.end()) == 2 &&
        !fs::exists(path.parent_path()) && extensionOf(path) != ".pt2") {
        throw inputError(msg("%1 does not exist.").with(source),
                         msg("For a model on the hub, write hf:%1.").with(source));
    }
    requireExists(path);
    checkpoint.location = fs::absolute(path).lexically_normal();
    if (!checkpoint.location.has_filename()) {
        checkpoint.location = checkpoint.location.parent_path();
    }
    checkpoint.source = checkpoint.location.string();
    checkpoint.name =
        (fs::is_directory(path) ? checkpoint.location.filename() : path.stem()).string();
}

fs::path graphFileOf(const fs::path& location, const Job& job)
{
    const std::optional<CheckpointKind> kind = identifyCheckpoint(location);
    if (kind == CheckpointKind::ExportedProgram) {
        return location;
    }
    if (kind == CheckpointKind::Bundle) {
        throw inputError(msg("%1 is a bundle, so it is compressed already.").with(location),
                         msg("Open the float model that it was made from."));
    }
    if (!kind) {
        throw inputError(msg("%1 is not a model that Bitpress can open.").with(location),
                         msg("Open a .pt2 file from torch.export.save, a timm or Hugging Face "
                             "folder with a valid config.json, or a hub name."));
    }
    return captureFolder(location, *kind, job);
}

ModelCard cardOf(const Pt2Archive& archive, const fs::path& file)
{
    if (const fs::path beside = fs::path(file).replace_extension(".card.json");
        fs::exists(beside)) {
        return ModelCard::fromJson(readJsonFile(beside), beside.string());
    }
    const auto inside = archive.extraFiles.find(ModelCard::archiveName);
    if (inside == archive.extraFiles.end()) {
        return {};
    }
    return ModelCard::fromJson(Json::parse(inside->second, nullptr, /*allow_exceptions=*/false),
                               (file / ModelCard::archiveName).string());
}

} // namespace

void Checkpoint::requireUnchanged() const
{
    // A deleted file stays mapped and whole.
    if (fs::exists(graphFile) && FileStamp::of(graphFile) != stamp) {
        throw inputError(msg("%1 has changed since it was opened.").with(graphFile),
                         msg("Open it again."));
    }
}

Checkpoint openCheckpoint(const std::string& source, const Job& job)
{
    Checkpoint checkpoint;
    locate(checkpoint, source, job);
    checkpoint.graphFile = graphFileOf(checkpoint.location, job);
    checkpoint.stamp = FileStamp::of(checkpoint.graphFile);

    job.begin(msg("Reading %1").with(checkpoint.name));
    Pt2Archive archive = readPt2(checkpoint.graphFile, job);
    checkpoint.card = cardOf(archive, checkpoint.graphFile);
    checkpoint.model = std::move(archive.model);
    return checkpoint;
}

} // namespace bitpress
