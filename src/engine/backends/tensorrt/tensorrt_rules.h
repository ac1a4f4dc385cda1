#pragma once

#include "engine/backends/onnx/onnx_graph.h"

namespace bitpress {

/// Throws an input error that names the nodes which break a rule of TensorRT's ONNX parser.
void requireTensorRtRules(const OnnxGraph& graph);

} // namespace bitpress
