#pragma once

#include "engine/quantization/int8.h"

#include <map>

namespace bitpress {

/// What the slow repairs made of a layer.
struct RefinedLayer {
    QuantizedWeight weight;
    /// Nothing if the layer keeps its own.
    std::optional<Tensor> bias;
};

/// By the layers' ids.
using Refinement = std::map<std::string, RefinedLayer>;

} // namespace bitpress
