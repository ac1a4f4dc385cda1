#pragma once

#include "engine/calibration/layer_stream.h"
#include "engine/passes/channel_groups.h"

namespace bitpress {

/// `withChannels`, after which each layer that lost inputs is refitted in turn by least squares:
/// from what the pruned layers before it give, to its outputs in the whole model.
Model withChannelsRefitted(const Model& whole, const ChannelGroups& found,
                           const std::vector<int64_t>& copies, const Samples& samples,
                           const LayerStream::Extent& extent, const Job& job);

} // namespace bitpress
