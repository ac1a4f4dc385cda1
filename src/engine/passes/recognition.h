#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Puts together what an ONNX exporter has taken apart: layers and their biases, layer norms,
/// activations such as GELU, and attention. Quantization and the runtimes' fusions look for those.
/// Axes must be counted from the start, as the importer writes them.
Model withLayersRecognized(Model model);

/// Two of its steps.
Model withActivationsRecognized(Model model);
Model withAttentionRecognized(Model model);

} // namespace bitpress
