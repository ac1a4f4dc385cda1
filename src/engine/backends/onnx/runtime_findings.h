#pragma once

#include "engine/plan/plan.h"

namespace bitpress {

/// Runs the file once under ONNX Runtime's profiler, to see which kernels it chose.
RuntimeFindings examineOnnx(const Model& quantized, const Plan& plan, const fs::path& file,
                            const std::vector<Tensor>& example, const Job& job);

} // namespace bitpress
