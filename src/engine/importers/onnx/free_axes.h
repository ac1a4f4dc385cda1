#pragma once

#include "engine/core/files.h"
#include "engine/core/job.h"

#include <onnx/onnx_pb.h>

namespace bitpress::importing {

/// ONNX records no example, so a free axis gets a length that is usual for its kind of input.
int64_t usualLength(const onnx::TypeProto::Tensor& type, int axis);
/// False for an axis without a name, or with a placeholder that some tools give to all.
bool namesLength(const onnx::TensorShapeProto::Dimension& axis);

/// Axes of one name should be equally long, but no runtime checks that, and exports often name a
/// source's and a target's length alike. This runs the file, and takes the name from each axis that
/// it lets differ.
void unnameIndependentAxes(onnx::ModelProto& header, const fs::path& file, const Job& job);

} // namespace bitpress::importing
