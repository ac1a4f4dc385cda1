#pragma once

// Which channels can only be removed together. Each output channel of a layer is followed through
// the graph, and joined with every channel that it meets in an addition, a gate or an attention
// head.

#include "engine/core/message.h"
#include "engine/graph/model.h"

namespace bitpress {

/// A unit is a set of joined channels, such as one channel of a residual stream, or a head.
using ChannelUnit = int32_t;
/// For the channels that have to stay.
constexpr ChannelUnit fixedUnit = -1;

/// The axis of a tensor that holds channels, with the unit of each index.
struct ChannelAxis {
    int64_t axis = 0;
    std::vector<ChannelUnit> units;

    /// The indices that remain if each unit is repeated as often as `copies` says.
    std::vector<int64_t> indicesFor(const std::vector<int64_t>& copies) const;
};

/// The units that the same layers write.
struct ChannelGroup {
    std::vector<ChannelUnit> units;
    /// The ids of the layers that compute the channels, and of those that sum over them.
    std::set<std::string> writers;
    std::set<std::string> readers;
    /// The ids of the depthwise convolutions that they pass.
    std::set<std::string> depthwise;
};

struct ChannelGroups {
    std::vector<ChannelGroup> groups;
    /// Units are numbered from 0 to below this.
    ChannelUnit unitCount = 0;
    /// By graph name. A layer's weight may have both its outputs and its inputs here.
    std::map<std::string, ChannelAxis> values;
    std::multimap<std::string, ChannelAxis> weights;
    /// By layer id, why some of its channels have to stay.
    std::map<std::string, Message> obstacles;

    /// The indices that remain of a weight's axis; empty if it holds no units.
    std::vector<int64_t> indicesOf(const std::string& weight, int64_t axis,
                                   const std::vector<int64_t>& copies) const;
};

/// `model` is normalized. Only the layers that `mayNarrow` accepts lose output channels.
ChannelGroups findChannelGroups(const Model& model,
                                const std::function<bool(const Node&)>& mayNarrow);

/// Repeats each unit as often as `copies` says. 0 removes it. The readers give further copies a
/// weight of zero, so those leave the function as it is. Nodes and values keep their names.
Model withChannels(Model model, const ChannelGroups& found, const std::vector<int64_t>& copies);

} // namespace bitpress
