#pragma once

#include "engine/core/files.h"
#include "engine/core/job.h"
#include "engine/core/tensor.h"

namespace bitpress {

/// The peak bytes that loading a .pt2 or ONNX file and running it on `inputs` adds to a fresh
/// process. Measuring in this process would undercount, since freed memory is reused.
int64_t measurePeakMemory(const fs::path& file, const std::vector<Tensor>& inputs, const Job& job);

} // namespace bitpress
