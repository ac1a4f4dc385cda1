#pragma once

#include "engine/core/tensor.h"

#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// The ONNX metadata key that holds a model's guards, one per line.
constexpr const char* onnxGuardsKey = "bitpress_guards";

/// Convert between DType and ONNX's TensorProto::DataType.
int onnxTypeOf(DType dtype);
std::optional<DType> dtypeOfOnnx(int type);

/// Where Bitpress writes the weights of a model that is too large for one file.
std::filesystem::path externalDataOf(const std::filesystem::path& model);

} // namespace bitpress
