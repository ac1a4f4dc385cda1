#pragma once

// Listing is separate from `readFacts`, so that rows can be shown before any weights are opened.

#include "engine/checkpoint/kinds.h"
#include "engine/formats/weights/weights_file.h"

namespace bitpress {

struct FolderEntry {
    fs::path path;
    /// Nothing for a plain folder.
    std::optional<CheckpointKind> kind;
    bool isFolder = false;
    /// For a model's folder, the stamp of its weights file.
    FileStamp stamp;
};

/// The checkpoints and folders directly in `folder`, sorted. Shards appear only as their index.
std::vector<FolderEntry> listFolder(const fs::path& folder, const Job& job = {});

struct CheckpointFacts {
    CheckpointKind kind = CheckpointKind::TorchWeights;
    /// The size of the model's weight or graph files only.
    int64_t bytes = 0;
    std::optional<int64_t> parameters;
    TrainingRecord training;
    /// Why the checkpoint cannot be opened; empty if no problem was found.
    Message fault;
    /// Set for a training run.
    const Integration* integration = nullptr;
};

/// Reads only indexes and small files, and runs no code. Failures go into `fault`, not thrown.
CheckpointFacts readFacts(const fs::path& path, CheckpointKind kind, const Job& job = {});

} // namespace bitpress
