#pragma once

#include "engine/core/tensor.h"

#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// ONNX's number for an element type, and back.
int onnxTypeOf(DType dtype);
std::optional<DType> dtypeOfOnnx(int type);

} // namespace bitpress
