#pragma once

#include "engine/core/files.h"
#include "engine/core/job.h"
#include "engine/core/tensor.h"

namespace bitpress {

/// The most bytes that loading a .pt2 or ONNX file and running it on `inputs` adds to a fresh
/// process. In this one, freed memory would be reused and hide them.
int64_t measurePeakMemory(const fs::path& file, const std::vector<Tensor>& inputs, const Job& job);

} // namespace bitpress
