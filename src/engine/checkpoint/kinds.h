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
    /// A training run's folder that an `Integration` recognizes.
    TrainingRun,
    Bundle,
};

class Integration;

/// The kind's title. For a training run, pass its `integration` to get the framework's title.
Message describe(CheckpointKind kind, const Integration* integration = nullptr);
/// Whether it has tensors, but no graph and nothing that says how to build one.
bool holdsOnlyWeights(CheckpointKind kind);

/// Identifies a path by names and configuration files alone, and runs no code. TorchScript and
/// Lightning files come back as `TorchWeights`, since only their content tells them apart.
std::optional<CheckpointKind> identifyCheckpoint(const fs::path& path);

/// A folder's entries in natural order, without hidden ones; empty if it cannot be read.
std::vector<fs::directory_entry> entriesOf(const fs::path& folder);

/// The folder of a hub cache entry's current revision; any other path as it is.
fs::path currentSnapshot(const fs::path& path);
/// "OWNER/NAME" for a hub cache entry; the file's or folder's name otherwise.
std::string displayNameOf(const fs::path& path);

/// The weights that a timm or Hugging Face folder's library would load, or the latest checkpoint
/// of a training run. Throws an input error if the folder has none.
fs::path requireWeightsIn(const fs::path& folder);

/// The ONNX model of a folder that has no PyTorch weights: "model.onnx" or the only one, in the
/// folder or in its "onnx". Throws an input error if there are several and none has that name.
std::optional<fs::path> onnxModelIn(const fs::path& folder);
/// The folder with a model file's configuration: its own, or the one around a folder "onnx".
fs::path repositoryOf(const fs::path& modelFile);

/// Whether the folder holds a PEFT adapter, without the model that it adapts.
bool isAdapter(const fs::path& folder);

} // namespace bitpress
