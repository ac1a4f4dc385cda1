#pragma once

#include "engine/core/tensor.h"

#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// The key in a file's metadata under which its guards stand, one on each line.
constexpr const char* onnxGuardsKey = "bitpress_guards";

/// ONNX's number for an element type, and back.
int onnxTypeOf(DType dtype);
std::optional<DType> dtypeOfOnnx(int type);

/// Where Bitpress writes the weights of a model that is too large for one file.
std::filesystem::path externalDataOf(const std::filesystem::path& model);

} // namespace bitpress
