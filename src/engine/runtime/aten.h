#pragma once

// Conversions to and from LibTorch. Only .cpp files and runtime/'s private headers include this.

#include "engine/core/tensor.h"

#include <ATen/core/Tensor.h>

namespace bitpress {

c10::ScalarType toAten(DType dtype);

/// Neither conversion copies: the result shares the bytes and keeps them alive.
at::Tensor toAten(const Tensor& tensor);
Tensor fromAten(const at::Tensor& tensor);

/// Where graphs run.
c10::Device computeDevice();

} // namespace bitpress
