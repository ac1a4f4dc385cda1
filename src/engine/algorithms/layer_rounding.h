#pragma once

#include "engine/calibration/layer_stream.h"
#include "engine/conversion/prepared.h"
#include "engine/conversion/refined_layer.h"

namespace bitpress {

/// Runs the recipe's repairs that need Hessians layer by layer, in graph order, and notes the
/// layers that they cannot handle. Layers already in `known` are reused, not repaired again.
///
/// Layers see float inputs, not the outputs of the quantized layers before them. Using those lowers
/// each layer's own error, but raises the output error of ResNets on held-out images.
RefinedLayers roundLayers(const Prepared& prepared, const Plan& plan, const Samples& samples,
                          const LayerStream::Extent& extent, const Job& job, RefinedLayers known);

} // namespace bitpress
