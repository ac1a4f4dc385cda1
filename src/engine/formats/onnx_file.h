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

/// The operations in an ONNX file.
struct OnnxSummary {
    struct Operation {
        std::string name;
        std::string type;
    };

    std::vector<Operation> operations;
};

OnnxSummary summarizeOnnx(const std::filesystem::path& path);

} // namespace bitpress
