#pragma once

#include "engine/core/files.h"
#include "engine/core/message.h"

#include <optional>
#include <vector>

namespace bitpress {

enum class CheckpointKind {
    ExportedProgram,
    Safetensors,
    /// The "NAME.index.json" that lists the shards.
    Shards,
    TorchWeights,
    Lightning,
    TorchScript,
    Onnx,
    UnfinishedDownload,
    TimmFolder,
    HuggingFaceFolder,
    /// A model's folder in the hub clients' cache: "models--OWNER--NAME".
    HubCacheEntry,
    /// A folder that some `Integration` knows.
    TrainingRun,
    Bundle,
};

class Integration;

/// `integration` is that of a training run, if it is known.
Message describe(CheckpointKind kind, const Integration* integration = nullptr);
/// Whether it has tensors, but no graph and nothing that says how to build one.
bool holdsOnlyWeights(CheckpointKind kind);

/// Goes by names and configuration files alone, and runs nothing. Only a look inside tells
/// TorchScript from other .pt files, and Lightning's checkpoints from other .ckpt files.
std::optional<CheckpointKind> identifyCheckpoint(const fs::path& path);

/// Without hidden ones, in natural order. A folder that cannot be read shows as empty.
std::vector<fs::directory_entry> entriesOf(const fs::path& folder);

/// The folder of a hub cache entry's current revision; any other path as it is.
fs::path currentSnapshot(const fs::path& path);
/// "OWNER/NAME" for a hub cache entry; the file's or folder's name otherwise.
std::string displayNameOf(const fs::path& path);

/// The weights that a timm or Hugging Face folder's library would load, or the latest checkpoint
/// of a training run. Throws an input error if the folder has none.
fs::path requireWeightsIn(const fs::path& folder);

} // namespace bitpress
