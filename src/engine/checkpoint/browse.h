#pragma once

#include "engine/core/job.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace bitpress {

enum class CheckpointKind { ExportedProgram, TimmFolder, HuggingFaceFolder, Bundle };

Message describe(CheckpointKind kind);

/// Goes by names and configuration files alone, and runs nothing.
std::optional<CheckpointKind> identifyCheckpoint(const std::filesystem::path& path);

/// The files of a timm or Hugging Face folder that decide what the model computes, sorted.
std::vector<std::filesystem::path> modelFilesIn(const std::filesystem::path& folder);

struct FolderEntry {
    std::filesystem::path path;
    /// Nothing for a plain folder.
    std::optional<CheckpointKind> kind;
    bool isFolder = false;
    int64_t bytes = 0;
};

/// The checkpoints and folders directly in `folder`, by name, without hidden ones.
std::vector<FolderEntry> listFolder(const std::filesystem::path& folder, const Job& job = {});

} // namespace bitpress
