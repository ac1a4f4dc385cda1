#pragma once

#include "engine/algorithms/pruning/removal_cost.h"
#include "engine/data/samples.h"
#include "engine/passes/channel_groups.h"

namespace bitpress {

/// By layer id.
using ReaderCosts = std::map<std::string, RemovalCost>;

/// One pass forwards and backwards over the samples, for the layers that read the groups' channels.
/// It leaves out those that get no gradient, and those that do not fit its memory.
ReaderCosts measureCosts(const Model& model, const ChannelGroups& found, const Samples& samples,
                         uint64_t seed, const Job& job);

} // namespace bitpress
