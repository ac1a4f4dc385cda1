#pragma once

// The door to LibTorch. Only .cpp files and runtime/'s private headers include it.

#include "engine/core/tensor.h"

#include <ATen/core/Tensor.h>

namespace bitpress {

c10::ScalarType toAten(DType dtype);

/// Both share the bytes and keep them alive.
at::Tensor toAten(const Tensor& tensor);
Tensor fromAten(const at::Tensor& tensor);

/// Where graphs run.
c10::Device computeDevice();

} // namespace bitpress
