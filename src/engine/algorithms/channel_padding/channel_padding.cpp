#include "engine/algorithms/channel_padding/channel_padding.h"

#include "engine/conversion/prepared.h"
#include "engine/graph/emitter.h"
#include "engine/passes/channel_chain.h"
#include "engine/passes/channel_groups.h"
#include "engine/runtime/aten.h"

#include <ATen/ops/constant_pad_nd.h>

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

/// Gives the layers that read a photo a fourth colour, of zeros.
void padColours(Prepared& prepared)
{
    Model& model = prepared.model;
    Placement& placement = prepared.placement;
    const Graph before = model.graph;
    const DataFlow flow(before);
    for (Node& node : std::exchange(model.graph.nodes, {})) {
        const std::string input = node.valueOf("input");
        const std::string weight = node.valueOf("weight");
        if (layerKindOf(node) == LayerKind::Convolution && node.integer("groups", 1) == 1 &&
            placement.integerReads.contains(node.id) && !placement.integerResults.contains(input) &&
            isPrivateWeight(model, flow, weight) && before.tensors.at(input).rank() == 4 &&
            before.tensors.at(weight).rank() == 4 &&
            before.tensors.at(weight).sizes[1].fixed() == 3) {
            const Shape padding{0, 0, 0, 0, 0, 1};
            std::vector<Symbolic> sizes = before.tensors.at(input).sizes;
            sizes[1] = {int64_t{4}};
            const std::string padded =
                Emitter(model.graph, node.moduleStack)
                    .apply("aten.constant_pad_nd.default", input, {{"pad", integerList(padding)}},
                           describeTensor(DType::Float32, sizes));
            replaceWeight(
                model, weight,
                fromAten(at::constant_pad_nd(toAten(model.findWeight(weight)->tensor), padding)
                             .contiguous()));
            node.set("input", Argument::tensor(padded));
            placement.integerReads[node.id] = {padded};
            prepared.ranges[padded] = prepared.ranges.at(placement.rangeSource(input));
            (prepared.channels[{padded, 2}] = prepared.channels.at({input, 2}))
                .select(Shape{0, 1, 2, 2});
        }
        model.graph.nodes.push_back(std::move(node));
    }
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

} // namespace

const Algorithm* channelPadding()
{
    static const ChannelPadding instance;
    return &instance;
}

} // namespace bitpress
