#pragma once

#include "engine/quantization/int8.h"

#include <map>

namespace bitpress {

/// A layer's quantized weight and corrected bias after the slow repairs, such as GPTQ.
struct RefinedLayer {
    QuantizedWeight weight;
    /// Nothing if the layer keeps its original bias.
    std::optional<Tensor> bias;
};

/// Keyed by the layer's node id.
using RefinedLayers = std::map<std::string, RefinedLayer>;

/// What the slow repairs change in a `Prepared` model.
struct Refinement {
    RefinedLayers layers;
    /// Learned replacements for `Prepared::ranges`.
    std::map<std::string, Range> ranges;
    /// Learned replacements for weights that stay in float, such as norms', by graph name.
    std::map<std::string, Tensor> floats;

    bool empty() const { return layers.empty() && ranges.empty() && floats.empty(); }
};

} // namespace bitpress
