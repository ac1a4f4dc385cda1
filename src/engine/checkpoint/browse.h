#pragma once

// Two steps, so that a folder's rows can show before any of its files has been opened.

#include "engine/checkpoint/kinds.h"
#include "engine/formats/weights/weights_file.h"

namespace bitpress {

struct FolderEntry {
    fs::path path;
    /// Nothing for a plain folder.
    std::optional<CheckpointKind> kind;
    bool isFolder = false;
    /// For a model's folder, that of its weights.
    FileStamp stamp;
};

/// The checkpoints and folders directly in `folder`, by name. Shards are left to their index.
std::vector<FolderEntry> listFolder(const fs::path& folder, const Job& job = {});

struct CheckpointFacts {
    CheckpointKind kind = CheckpointKind::TorchWeights;
    /// Of the model's files alone.
    int64_t bytes = 0;
    std::optional<int64_t> parameters;
    TrainingRecord training;
    /// Why it will not open; empty if nothing is known against it.
    Message fault;
    /// Set for a training run.
    const Integration* integration = nullptr;
};

/// Reads indexes and small files only, and runs nothing. A fault is reported, not thrown.
CheckpointFacts readFacts(const fs::path& path, CheckpointKind kind, const Job& job = {});

} // namespace bitpress
