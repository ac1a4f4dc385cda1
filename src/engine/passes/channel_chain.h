#pragma once

#include "engine/core/message.h"
#include "engine/graph/model.h"

#include <variant>

namespace bitpress {

/// Everything that has one entry for each of a layer's output channels, from that layer up to the
/// layers that sum over them. Removing a channel from all of it equals setting it to zero.
struct ChannelChain {
    /// Stored weights, by their name in the graph, with the axis that holds the channels.
    std::map<std::string, int64_t> weights;
    /// Computed values, by name, with the axis that holds the channels.
    std::map<std::string, int64_t> values;
    /// The ids of depthwise convolutions and reshapes, whose arguments hold the channel count.
    std::set<std::string> countingNodes;
};

/// The chain of a convolution or linear layer, or the reason that its channels cannot be removed.
std::variant<ChannelChain, Message> findChannelChain(const Model& model, const DataFlow& flow,
                                                     const Node& layer);

/// Removes every channel of the chain except those in `kept`, which is sorted.
void keepChannels(Model& model, const ChannelChain& chain, const std::vector<int64_t>& kept);

/// Whether a stored weight has one reader and no other name, so that it can be changed alone.
bool isPrivateWeight(const Model& model, const DataFlow& flow, const std::string& value);

/// Whether a stored weight has no other name in use, and all its readers pass the test.
bool isReadOnlyBy(const Model& model, const DataFlow& flow, const Weight& weight,
                  const std::function<bool(const Node&)>& test);

/// Gives a stored weight new values, which may have another shape.
void replaceWeight(Model& model, const std::string& value, const Tensor& tensor);

} // namespace bitpress
