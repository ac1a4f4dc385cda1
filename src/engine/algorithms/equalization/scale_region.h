#pragma once

#include "engine/graph/model.h"
#include "engine/quantization/channel_statistics.h"

namespace bitpress {

/// Values whose channels can be scaled together with no change to the model's function, because
/// only operators that pass a factor on lie between the layers that write and read them.
struct ScaleRegion {
    std::set<ChannelKey> values;
    /// Convolutions, linear layers and layer norms.
    std::vector<const Node*> writers;
    /// Convolutions and linear layers.
    std::vector<const Node*> readers;
    /// The results of activations such as ReLU6, with their upper bounds. Such a one passes a
    /// factor on only while the channel stays below the bound.
    std::map<std::string, double> caps;
    /// SiLU and hard-swish, which pass a factor on only if their gates are given it back.
    std::set<const Node*> selfGated;
    /// Whether it holds those, or products with a gate.
    bool isGated = false;
};

/// The region of a layer's input; nothing if another operator, or the caller, meets its values.
std::optional<ScaleRegion> findScaleRegion(const Model& model, const DataFlow& flow,
                                           const Node& layer, bool passesGates);

} // namespace bitpress
