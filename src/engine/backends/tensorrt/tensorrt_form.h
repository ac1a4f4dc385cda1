#pragma once

#include "engine/backends/onnx/onnx_graph.h"

namespace bitpress {

/// Stores transposed codes as they are read, and biases as floats: TensorRT's int8 and int32
/// constants may go only straight into a layer's DequantizeLinear.
OnnxGraph inTensorRtForm(OnnxGraph graph);

/// Throws an input error that names the nodes which break a rule of TensorRT's ONNX parser.
void requireTensorRtRules(const OnnxGraph& graph);

} // namespace bitpress
