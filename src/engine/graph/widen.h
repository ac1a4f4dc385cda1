#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// The type of the first float16 or bfloat16 parameter; nullopt if there is none.
std::optional<DType> narrowFloatTypeOf(const Model& model);

/// The model with float16 and bfloat16 replaced by float32, also in its inputs and outputs. CPUs
/// run 16-bit floats slowly, and int8 kernels quantize from float32.
Model widened(const Model& model);

} // namespace bitpress
