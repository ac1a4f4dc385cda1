#pragma once

// Files that hold tensors by name, and no graph that Bitpress can compress.

#include "engine/core/files.h"
#include "engine/core/job.h"
#include "engine/core/tensor.h"

#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// Described by its file's index. Its values stay on the disk until they are read.
struct StoredTensor {
    /// Dotted, from the outermost container in: "state_dict.model.fc.weight".
    std::string name;
    /// As PyTorch spells it; it may be a type that Bitpress cannot read, such as "float8_e4m3fn".
    std::string type;
    Shape shape;
    int64_t bytes = 0;
    /// Equal for tied tensors.
    std::string place;
    /// Throws an input error if the values are damaged, or of a type that cannot be read.
    std::function<Tensor(const Job&)> read;
};

/// What a training run noted beside its weights.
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

/// Reads only the index, whatever the file's size, and runs nothing. Goes by content, except for
/// .onnx files and the "NAME.index.json" of a sharded model.
WeightsFile readWeights(const fs::path& path, const Job& job = {});

/// Throws an input error for a tensor of this type, whose values Bitpress cannot read.
[[noreturn]] void refuseTensorType(const std::string& type);

} // namespace bitpress
