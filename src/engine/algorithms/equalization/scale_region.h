#pragma once

#include "engine/graph/model.h"
#include "engine/quantization/channel_statistics.h"

namespace bitpress {

/// Values whose channels can be scaled together with no change to the model's function, because
/// only scale-equivariant operators lie between the layers that write and read them.
struct ScaleRegion {
    std::set<ChannelKey> values;
    /// Convolutions, linear layers and layer norms.
    std::vector<const Node*> writers;
    /// Convolutions and linear layers.
    std::vector<const Node*> readers;
    /// The results of activations such as ReLU6, with their upper bounds. Such an activation is
    /// scale-equivariant only while the channel stays below the bound.
    std::map<std::string, double> caps;
    /// SiLU and hard-swish nodes, whose gates must have the scaling undone; see gates.h.
    std::set<const Node*> selfGated;
    /// Whether the region has `selfGated` nodes, or multiplications by a sigmoid gate.
    bool isGated = false;
};

/// The region of a layer's input; nothing if it meets any other operator, an input or an output.
/// `refused` holds the values of such failed searches, so that a long chain is walked only once.
std::optional<ScaleRegion> findScaleRegion(const Model& model, const DataFlow& flow,
                                           const Node& layer, bool passesGates,
                                           std::set<ChannelKey>& refused);

} // namespace bitpress
