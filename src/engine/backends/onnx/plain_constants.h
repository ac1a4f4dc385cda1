#pragma once

#include "engine/backends/onnx/onnx_graph.h"

namespace bitpress {

/// Null unless the operation has that input, and it is an initializer.
const Tensor* constantInput(const OnnxGraph& graph, const OnnxGraph::Operation& operation,
                            size_t index);

/// Stores transposed codes as they are read, and biases as floats. Runtimes other than ONNX Runtime
/// find a layer's int8 kernel only if its codes go straight into their DequantizeLinear.
OnnxGraph withPlainConstants(OnnxGraph graph);

} // namespace bitpress
