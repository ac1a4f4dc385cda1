#pragma once

#include "engine/backends/onnx/onnx_graph.h"

namespace bitpress {

/// `lowerToOnnx`, but a generating model gets the graphs that Optimum runs: one that takes the
/// cache, or a merged decoder and an encoder.
OnnxGraphs lowerToFiles(const Model& model, const Recipe& recipe, const Job& job = {});

} // namespace bitpress
