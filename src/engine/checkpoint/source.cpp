#include "engine/checkpoint/source.h"

#include "engine/checkpoint/browse.h"
#include "engine/core/text.h"
#include "engine/formats/containment.h"
#include "engine/formats/damage.h"
#include "engine/python/bridge.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

constexpr std::string_view hubPrefix = "hf:";

fs::path fetchFromHub(const std::string& name, const Job& job)
{
    job.begin(msg("Fetching %1").with(name));
    const Json result = Bridge().call("fetch", {{"name", name}}, job);
    if (result.at("offline").get<bool>()) {
        job.note(msg("The hub cannot be reached, so the copy of %1 on this machine is used.")
                     .with(name));
    }
    return result.at("path").get<std::string>();
}

fs::path existingPath(const std::string& text)
{
    const fs::path path(text);
    if (!fs::exists(path) && path.is_relative() && std::distance(path.begin(), path.end()) == 2 &&
        !fs::exists(path.parent_path()) && !identifyCheckpoint(path)) {
        throw inputError(msg("%1 does not exist.").with(text),
                         msg("For a model on the hub, write hf:%1.").with(text));
    }
    requireExists(path);
    const fs::path location = fs::absolute(path).lexically_normal();
    return location.has_filename() ? location : location.parent_path();
}

/// The single checkpoint in a folder that is not a model itself. Throws if there are none or many.
fs::path onlyCheckpointIn(const fs::path& folder)
{
    const auto member = [&](const std::string& name) {
        return fs::is_symlink(folder / name) ? memberOf(folder, name) : folder / name;
    };
    if (identifyCheckpoint(folder / "model") == CheckpointKind::HuggingFaceFolder) {
        return member("model"); // as training scripts often save it
    }
    std::vector<std::string> names;
    for (const FolderEntry& entry : listFolder(folder)) {
        if (entry.kind) {
            names.push_back(entry.path.filename().string());
        }
    }
    if (names.size() == 1) {
        return member(names[0]);
    }
    if (names.empty() && fs::exists(folder / "config.json")) {
        readJsonFile(memberOf(folder, "config.json")); // throws if the JSON is invalid
    }
    throw names.empty()
        ? inputError(msg("%1 holds no model that Bitpress can open.").with(folder),
                     msg("Give a checkpoint, a timm or Hugging Face folder, or a hub name."))
        : inputError(msg("%1 holds several checkpoints: %2.").with(folder, joinSome(names)),
                     msg("Give one of them."));
}

} // namespace

std::optional<Factory> Factory::parse(const std::string& text)
{
    const size_t colon = text.rfind(':');
    if (colon != std::string::npos && extensionOf(text.substr(0, colon)) == ".py") {
        return Factory{existingPath(text.substr(0, colon)), trimmed(text.substr(colon + 1))};
    }
    if (extensionOf(text) == ".py" && !text.starts_with(hubPrefix)) {
        throw inputError(msg("%1 is Python code, but no function in it is named.").with(text),
                         msg("Write %1:function, for a function that returns the model and its "
                             "example inputs.")
                             .with(text));
    }
    return std::nullopt;
}

fs::path Source::weightsFile() const
{
    if (!checkpointName.empty()) {
        return location / checkpointName;
    }
    return fs::is_directory(location) ? requireWeightsIn(location) : location;
}

Source locateSource(const std::string& text, const Job& job)
{
    if (const std::optional<Factory> factory = Factory::parse(text)) {
        return {factory->text(), factory->file.stem().string(), factory->file, {}, factory};
    }
    Source source{text};
    if (text.starts_with(hubPrefix)) {
        const std::string name = text.substr(hubPrefix.size());
        const fs::path last = fs::path(name.substr(0, name.find('@'))).filename();
        source.name = (extensionOf(last) == ".onnx" ? last.stem() : last).string();
        source.location = fetchFromHub(name, job);
    } else {
        const fs::path path = existingPath(text);
        source.text = path.string();
        source.name =
            (fs::is_directory(path) ? fs::path(displayNameOf(path)).filename() : path.stem())
                .string();
        source.location = currentSnapshot(path);
    }
    if (const auto kind = identifyCheckpoint(source.location);
        fs::is_directory(source.location) && (!kind || kind == CheckpointKind::HuggingFaceFolder ||
                                              kind == CheckpointKind::TimmFolder)) {
        source.location = onnxModelIn(source.location).value_or(source.location);
    }
    if (fs::is_directory(source.location) && !identifyCheckpoint(source.location)) {
        source.location = onlyCheckpointIn(source.location);
    }
    if (const fs::path folder = source.location.parent_path();
        extensionOf(source.location) == ".ckpt" &&
        identifyCheckpoint(folder) == CheckpointKind::TrainingRun) {
        source.name = folder.filename().string() + "-" + source.name;
        source.checkpointName = source.location.filename().string();
        source.location = folder;
    }
    // Checkpoints may have any extension, so an unknown one is left to the reader to identify.
    source.kind = identifyCheckpoint(source.location).value_or(CheckpointKind::TorchWeights);
    if (source.kind == CheckpointKind::TrainingRun) {
        source.integration = integrationOfRun(source.location);
    }
    if (source.kind == CheckpointKind::UnfinishedDownload) {
        throw cutOff(source.location);
    }
    return source;
}

} // namespace bitpress
