#pragma once

#include "engine/conversion/prepared.h"
#include "engine/conversion/refined_layer.h"

namespace bitpress {

/// A static layer whose weights have been rounded; see `Algorithm::correctBias`.
struct BiasProblem {
    /// Still holds the layer's float weight and bias.
    const Model& model;
    const Node& layer;
    const QuantizedWeight& quantized;
    const ChannelStatistics& inputs;
};

/// Compresses the weights and inserts the quantize and dequantize nodes. Layers keep their ids, and
/// no float copy of a quantized weight remains.
Model convert(const Prepared& prepared, const Plan& plan, const Refinement& refinement = {},
              const Job& job = {});

} // namespace bitpress
