#pragma once

#include "engine/passes/channel_groups.h"
#include "engine/plan/plan.h"

namespace bitpress {

/// Says for each layer of the plan's pruned targets what will happen to it, and why.
void planPruning(const Model& model, Plan& plan);

/// The channels that the plan's targets may remove by their importance.
ChannelGroups removableChannels(const Model& model, const Plan& plan);

/// Carries out the plan's other pruning, which needs no samples, on a normalized model. Nodes and
/// value names stay as they are. Weights are ranked as they will be once their batch norms are
/// folded into them.
Model pruned(const Model& model, const Plan& plan, const Job& job = {});

} // namespace bitpress
