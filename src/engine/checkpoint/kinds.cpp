#include "engine/checkpoint/kinds.h"

#include "engine/checkpoint/integration.h"
#include "engine/core/error.h"
#include "engine/core/json.h"
#include "engine/core/text.h"
#include "engine/formats/containment.h"
#include "engine/formats/manifest.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <set>

namespace bitpress {
namespace {

constexpr std::string_view hubEntryPrefix = "models--";
constexpr std::array usualWeights{"model.safetensors", "model.safetensors.index.json",
                                  "pytorch_model.bin", "pytorch_model.bin.index.json", "last.ckpt"};

bool isFile(const fs::path& path)
{
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

std::optional<CheckpointKind> kindOfFile(const fs::path& path)
{
    static const std::map<std::string, CheckpointKind> byEnding{
        {".pt2", CheckpointKind::ExportedProgram},
        {".safetensors", CheckpointKind::Safetensors},
        {".pt", CheckpointKind::TorchWeights},
        {".pth", CheckpointKind::TorchWeights},
        {".bin", CheckpointKind::TorchWeights},
        {".ckpt", CheckpointKind::TorchWeights},
        {".onnx", CheckpointKind::Onnx}};
    const std::string ending = extensionOf(path);
    if (const auto found = byEnding.find(ending); found != byEnding.end()) {
        return found->second;
    }
    const fs::path inner = path.stem();
    if (ending == ".json" && extensionOf(inner) == ".index" && kindOfFile(inner.stem())) {
        return CheckpointKind::Shards;
    }
    if (ending == ".tar" && kindOfFile(inner) == CheckpointKind::TorchWeights) {
        return CheckpointKind::TorchWeights; // timm's "model_best.pth.tar" is no tar file
    }
    const bool unfinished = ending == ".part" || ending == ".crdownload" || ending == ".incomplete";
    return unfinished && kindOfFile(inner) ? std::optional(CheckpointKind::UnfinishedDownload)
                                           : std::nullopt;
}

std::optional<CheckpointKind> kindOfFolder(const fs::path& folder)
{
    if (Manifest::existsIn(folder)) {
        return CheckpointKind::Bundle;
    }
    if (currentSnapshot(folder) != folder) {
        return CheckpointKind::HubCacheEntry;
    }
    if (isFile(folder / "config.json")) {
        const Json config = jsonObjectIn(folder / "config.json");
        if (config.contains("architecture") && config.contains("pretrained_cfg")) {
            return CheckpointKind::TimmFolder;
        }
        if (config.contains("model_type")) {
            return CheckpointKind::HuggingFaceFolder;
        }
    }
    if (isAdapter(folder)) {
        return CheckpointKind::HuggingFaceFolder;
    }
    return integrationOfRun(folder) != nullptr ? std::optional(CheckpointKind::TrainingRun)
                                               : std::nullopt;
}

std::optional<fs::path> newestIn(const fs::path& folder,
                                 const std::function<bool(const fs::path&)>& wanted)
{
    std::vector<fs::directory_entry> entries = entriesOf(folder);
    std::erase_if(entries, std::not_fn(wanted));
    const auto newest = std::ranges::max_element(entries, {}, [](const fs::directory_entry& entry) {
        std::error_code ignored;
        return entry.last_write_time(ignored);
    });
    return newest == entries.end() ? std::nullopt : std::optional(newest->path());
}

} // namespace

Message describe(CheckpointKind kind, const Integration* integration)
{
    if (integration != nullptr) {
        return integration->info().runTitle;
    }
    static const std::map<CheckpointKind, Message> titles{
        {CheckpointKind::ExportedProgram, msg("Exported .pt2")},
        {CheckpointKind::Safetensors, msg("Safetensors")},
        {CheckpointKind::Shards, msg("Sharded")},
        {CheckpointKind::TorchWeights, msg("PyTorch")},
        {CheckpointKind::Lightning, msg("Lightning")},
        {CheckpointKind::TorchScript, msg("TorchScript")},
        {CheckpointKind::Onnx, msg("ONNX")},
        {CheckpointKind::UnfinishedDownload, msg("Unfinished")},
        {CheckpointKind::TimmFolder, msg("timm")},
        {CheckpointKind::HuggingFaceFolder, msg("Hugging Face")},
        {CheckpointKind::HubCacheEntry, msg("Hub cache")},
        {CheckpointKind::TrainingRun, msg("Training run")},
        {CheckpointKind::Bundle, msg("Bundle")}};
    return titles.at(kind);
}

bool isAdapter(const fs::path& folder)
{
    const auto isWholeModel = [&](const char* name) { return isFile(folder / name); };
    return isFile(folder / "adapter_config.json") &&
           std::ranges::none_of(usualWeights, isWholeModel);
}

bool holdsOnlyWeights(CheckpointKind kind)
{
    return kind == CheckpointKind::Safetensors || kind == CheckpointKind::Shards ||
           kind == CheckpointKind::TorchWeights || kind == CheckpointKind::Lightning ||
           kind == CheckpointKind::TorchScript || kind == CheckpointKind::TrainingRun;
}

std::optional<CheckpointKind> identifyCheckpoint(const fs::path& path)
{
    std::error_code ignored;
    return fs::is_directory(path, ignored) ? kindOfFolder(path) : kindOfFile(path);
}

std::vector<fs::directory_entry> entriesOf(const fs::path& folder)
{
    std::error_code unreadable;
    std::vector<fs::directory_entry> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        if (!entry.path().filename().string().starts_with('.')) {
            entries.push_back(entry);
        }
    }
    std::ranges::sort(entries, naturallyLess, [](const fs::directory_entry& entry) {
        return std::string_view(entry.path().native());
    });
    return entries;
}

fs::path currentSnapshot(const fs::path& path)
{
    if (!path.filename().string().starts_with(hubEntryPrefix)) {
        return path;
    }
    std::string revision;
    if (isFile(path / "refs" / "main")) {
        std::ifstream(path / "refs" / "main") >> revision;
    }
    std::error_code ignored;
    fs::path named = path / "snapshots" / fs::path(revision).filename();
    if (isIdentifier("_" + revision) && !revision.empty() && fs::is_directory(named, ignored)) {
        return named;
    }
    return newestIn(path / "snapshots", [](const fs::path&) { return true; }).value_or(path);
}

std::string displayNameOf(const fs::path& path)
{
    std::string name = path.filename().string();
    if (name.starts_with(hubEntryPrefix)) {
        name.erase(0, hubEntryPrefix.size());
        if (const size_t dashes = name.find("--"); dashes != std::string::npos) {
            name.replace(dashes, 2, "/");
        }
    }
    return name;
}

std::optional<fs::path> onnxModelIn(const fs::path& folder)
{
    const auto isWeights = [](const fs::path& file) {
        const std::optional<CheckpointKind> kind = kindOfFile(file);
        return kind && kind != CheckpointKind::Onnx && file.stem() != "training_args";
    };
    if (std::ranges::any_of(entriesOf(folder), isWeights) ||
        identifyCheckpoint(folder / "model") == CheckpointKind::HuggingFaceFolder) {
        return std::nullopt;
    }
    std::vector<std::string> names;
    for (const fs::path inner : {"", "onnx"}) {
        for (const fs::directory_entry& entry : entriesOf(folder / inner)) {
            const fs::path name = inner / entry.path().filename();
            if (name.filename() == "model.onnx") {
                return memberOf(folder, name);
            }
            if (kindOfFile(name) == CheckpointKind::Onnx) {
                names.push_back(name.string());
            }
        }
    }
    if (names.size() > 1) {
        throw inputError(msg("%1 holds several checkpoints: %2.").with(folder, joinSome(names)),
                         msg("Give one of them."));
    }
    return names.empty() ? std::nullopt : std::optional(memberOf(folder, names[0]));
}

fs::path repositoryOf(const fs::path& modelFile)
{
    const fs::path folder = modelFile.parent_path();
    return folder.filename() == "onnx" && !isFile(folder / "config.json") ? folder.parent_path()
                                                                          : folder;
}

fs::path requireWeightsIn(const fs::path& folder)
{
    for (const char* name : usualWeights) {
        if (isFile(folder / name)) {
            return memberOf(folder, name);
        }
    }
    const std::optional<fs::path> other = newestIn(folder, [](const fs::path& file) {
        const std::optional<CheckpointKind> kind = kindOfFile(file);
        // A Hugging Face trainer keeps its own state beside the model, in the same format.
        static const std::set<std::string> trainerFiles{"training_args", "optimizer", "scheduler",
                                                        "rng_state", "scaler"};
        return kind && holdsOnlyWeights(*kind) && !trainerFiles.contains(file.stem().string());
    });
    if (!other) {
        throw inputError(msg("%1 holds no weights.").with(folder),
                         msg("Copy or download all of the model's files."));
    }
    return memberOf(folder, other->filename());
}

} // namespace bitpress
