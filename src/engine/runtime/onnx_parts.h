#pragma once

// Runs a few nodes of an ONNX source on ONNX Runtime; see graph/kept_nodes.h.

#include "engine/core/job.h"
#include "engine/core/tensor.h"

#include <onnx/onnx_pb.h>

namespace bitpress {

/// Empty if the runtime cannot compute the outputs, or the job is stopped.
std::vector<Tensor> evaluateOnnx(const onnx::ModelProto& part, const std::vector<Tensor>& inputs,
                                 const Job& job);

/// The types that the runtime infers for a model's outputs, whose own operators ONNX's library does
/// not know. Empty if it cannot load the model.
std::vector<onnx::TypeProto> outputTypesOf(const onnx::ModelProto& part);

} // namespace bitpress
