#include "engine/checkpoint/browse.h"

#include "engine/core/files.h"
#include "engine/core/json.h"
#include "engine/formats/manifest.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

namespace bitpress {
namespace {

std::vector<fs::directory_entry> entriesOf(const fs::path& folder)
{
    std::error_code unreadable; // such a folder shows as empty
    std::vector<fs::directory_entry> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        if (!entry.path().filename().string().starts_with('.')) {
            entries.push_back(entry);
        }
    }
    std::ranges::sort(entries);
    return entries;
}

int64_t sizeOfFile(const fs::path& path)
{
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    return error ? 0 : static_cast<int64_t>(size);
}

int64_t sizeOfCheckpoint(const fs::path& path, CheckpointKind kind)
{
    if (kind == CheckpointKind::ExportedProgram) {
        return sizeOfFile(path);
    }
    int64_t total = 0;
    if (kind == CheckpointKind::Bundle) {
        for (const fs::directory_entry& entry : entriesOf(path)) {
            total = std::max(total, sizeOfFile(entry)); // the artifact
        }
        return total;
    }
    for (const fs::path& file : modelFilesIn(path)) {
        total += sizeOfFile(file);
    }
    return total;
}

} // namespace

Message describe(CheckpointKind kind)
{
    switch (kind) {
    case CheckpointKind::ExportedProgram:
        return msg("PyTorch .pt2");
    case CheckpointKind::TimmFolder:
        return msg("timm");
    case CheckpointKind::HuggingFaceFolder:
        return msg("Hugging Face");
    case CheckpointKind::Bundle:
        return msg("Bundle");
    }
    return {};
}

std::optional<CheckpointKind> identifyCheckpoint(const fs::path& path)
{
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
        return extensionOf(path) == ".pt2" ? std::optional(CheckpointKind::ExportedProgram)
                                           : std::nullopt;
    }
    if (Manifest::existsIn(path)) {
        return CheckpointKind::Bundle;
    }
    if (!fs::is_regular_file(path / "config.json", ignored)) {
        return std::nullopt;
    }
    const Json config =
        Json::parse(std::ifstream(path / "config.json"), nullptr, /*allow_exceptions=*/false);
    if (config.contains("architecture") && config.contains("pretrained_cfg")) {
        return CheckpointKind::TimmFolder;
    }
    return config.contains("model_type") ? std::optional(CheckpointKind::HuggingFaceFolder)
                                         : std::nullopt;
}

std::vector<fs::path> modelFilesIn(const fs::path& folder)
{
    const std::vector<fs::directory_entry> entries = entriesOf(folder);
    const bool hasSafetensors = std::ranges::any_of(
        entries, [](const fs::path& file) { return extensionOf(file) == ".safetensors"; });
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : entries) {
        const std::string ending = extensionOf(entry);
        const bool isWeights =
            hasSafetensors ? ending == ".safetensors" : ending == ".bin" || ending == ".pth";
        std::error_code ignored;
        if ((isWeights || ending == ".json") && entry.is_regular_file(ignored)) {
            files.push_back(entry);
        }
    }
    return files;
}

std::vector<FolderEntry> listFolder(const fs::path& folder, const Job& job)
{
    std::vector<FolderEntry> found;
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        job.checkStop();
        std::error_code ignored;
        const FolderEntry item{entry, identifyCheckpoint(entry), entry.is_directory(ignored)};
        if (item.kind || item.isFolder) {
            found.push_back(item);
            found.back().bytes = item.kind ? sizeOfCheckpoint(entry, *item.kind) : 0;
        }
    }
    return found;
}

} // namespace bitpress
