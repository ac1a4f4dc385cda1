#include "engine/algorithms/channel_padding/channel_padding.h"

#include "engine/algorithms/channel_padding/photo_layers.h"
#include "engine/passes/channel_groups.h"

namespace bitpress {
namespace {

/// The added channels repeat a real one, so that all ranges hold, and are read with zero weights.
void padDepthwiseLayers(Prepared& prepared, const Plan& plan)
{
    std::set<std::string> compressed;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.treatment == Treatment::Compressed && !planned.pruning.zeroes) {
            compressed.insert(planned.layer.node);
        }
    }
    const ChannelGroups found = findChannelGroups(
        prepared.model, [&](const Node& layer) { return compressed.contains(layer.id); });
    const auto nodes = prepared.model.graph.nodesById();
    const int64_t block = plan.capabilities().depthwiseBlock;
    std::vector<int64_t> copies(found.unitCount, 1);
    for (const ChannelGroup& group : found.groups) {
        const int64_t count = std::ssize(group.units);
        const auto needsPadding = [&](const std::string& id) {
            return prepared.placement.integerReads.contains(id) &&
                   nodes.at(id)->integer("groups", 1) == count;
        };
        if (count > block && std::ranges::any_of(group.depthwise, needsPadding) &&
            std::ranges::includes(compressed, group.readers)) {
            copies[group.units.back()] += (block - (count % block)) % block;
        }
    }
    for (auto& [key, statistics] : prepared.channels) {
        const auto channels = found.values.find(key.first);
        if (channels != found.values.end() &&
            channels->second.axis + key.second + 1 ==
                prepared.model.graph.tensors.at(key.first).rank()) {
            statistics.select(channels->second.indicesFor(copies));
        }
    }
    prepared.model = withChannels(std::move(prepared.model), found, copies);
}

class ChannelPadding : public Algorithm {
public:
    ChannelPadding()
        : Algorithm({.name = "channel_padding",
                     .title = msg("Channel padding"),
                     .purpose = msg("Adds a few idle channels where that makes static convolutions "
                                    "faster."),
                     .isOptIn = true}) // it changes the layers' shapes
    {
    }

    void rewriteFromStatistics(Prepared& prepared, const Plan& plan, const Job&) const override
    {
        if (plan.capabilities().depthwiseBlock > 0) {
            padDepthwiseLayers(prepared, plan);
            padColours(prepared);
        }
    }
};

class SpaceToDepth : public Algorithm {
public:
    SpaceToDepth()
        : Algorithm({.name = "space_to_depth",
                     .title = msg("Space to depth"),
                     .purpose = msg(
                         "Hands a photo to the first layer in blocks of pixels, which is faster.")})
    {
    }

    void rewriteFromStatistics(Prepared& prepared, const Plan& plan, const Job&) const override
    {
        if (plan.capabilities().depthwiseBlock > 0) {
            moveSpaceToDepth(prepared, plan);
        }
    }
};

} // namespace

const Algorithm* spaceToDepth()
{
    static const SpaceToDepth instance;
    return &instance;
}

const Algorithm* channelPadding()
{
    static const ChannelPadding instance;
    return &instance;
}

} // namespace bitpress
