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
using Refinement = std::map<std::string, RefinedLayer>;

} // namespace bitpress
