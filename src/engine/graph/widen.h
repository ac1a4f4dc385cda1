#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// The 16-bit float type that the model's parameters have, if any has one.
std::optional<DType> narrowFloatTypeOf(const Model& model);

/// The same model with float32 wherever it had float16 or bfloat16, its inputs and outputs
/// included. Processors run those slowly, and int8 kernels start from float32.
Model widened(const Model& model);

} // namespace bitpress
