#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// A convolution's settings along one axis.
struct KernelAxis {
    int64_t stride = 1;
    int64_t dilation = 1;
    /// The padding at each end.
    int64_t before = 0;
    int64_t after = 0;

    static KernelAxis of(const Node& layer, size_t axis, int64_t taps);
};

/// Whether a convolution's padding or stride is computed from the input.
bool hasFreeSettings(const Node& layer);

/// For an activation that clamps from 0, so that quantization implies it, the upper end: 6 for
/// ReLU6, and infinity for ReLU.
std::optional<double> capOf(const Node& node);

/// Whether the layer has a stored bias with one entry for each output, or none at all.
bool hasPlainBias(const Node& layer, const Model& model);

} // namespace bitpress
