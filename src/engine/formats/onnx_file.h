#pragma once

#include "engine/core/tensor.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// ONNX's number for an element type, and back.
int onnxTypeOf(DType dtype);
std::optional<DType> dtypeOfOnnx(int type);

struct TensorSummary {
    std::string name;
    DType dtype = DType::Float32;
    Shape shape;
};

/// What an ONNX file holds, without its values.
struct OnnxSummary {
    struct Operation {
        std::string name;
        std::string type;
    };

    std::vector<Operation> operations;
    std::vector<TensorSummary> tensors;
};

OnnxSummary summarizeOnnx(const std::filesystem::path& path);

} // namespace bitpress
