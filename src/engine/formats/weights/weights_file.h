#pragma once

// Files that hold tensors by name, and no graph that Bitpress can compress.

#include "engine/core/files.h"
#include "engine/core/job.h"
#include "engine/core/tensor.h"

#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// A tensor as its file's index describes it. Its values stay on the disk until `read` is called.
struct StoredTensor {
    /// The dotted path through its containers: "state_dict.model.fc.weight".
    std::string name;
    /// As PyTorch spells it; it may be a type that Bitpress cannot read, such as "float8_e4m3fn".
    std::string type;
    Shape shape;
    int64_t bytes = 0;
    /// Identifies where the data is stored; equal for tied tensors.
    std::string place;
    /// Throws an input error if the values are damaged, or of a type that cannot be read.
    std::function<Tensor(const Job&)> read;
};

/// The progress and metric that a training run saved with its weights.
struct TrainingRecord {
    std::optional<int64_t> epoch;
    std::optional<int64_t> step;
    std::string metricName;
    std::optional<double> metric;
};

/// "epoch 12, val_loss 0.31"; empty if nothing was recorded.
Message describe(const TrainingRecord& record);

struct WeightsFile {
    enum class Format { Safetensors, Sharded, Torch, Lightning, TorchScript, Onnx };

    Format format = Format::Safetensors;
    /// Every file that was read.
    std::vector<fs::path> files;
    std::vector<StoredTensor> tensors;
    /// The names of the dictionaries and modules that hold the tensors; "" is the file itself.
    std::vector<std::string> containers{""};
    TrainingRecord training;
    /// The architecture's name, if the file records one.
    std::string architecture;
    /// Classes and functions that Python would import and run on loading the file, other than
    /// those that only rebuild tensors and plain containers.
    std::vector<std::string> namedCode;
};

/// Reads only the tensor index, and runs no code. Detects the format by content, except for .onnx
/// files and the "NAME.index.json" of a sharded model.
WeightsFile readWeights(const fs::path& path, const Job& job = {});

/// Throws an input error for a tensor of this type, whose values Bitpress cannot read.
[[noreturn]] void refuseTensorType(const std::string& type);

} // namespace bitpress
