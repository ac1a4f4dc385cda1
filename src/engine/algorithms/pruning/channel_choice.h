#pragma once

#include "engine/data/samples.h"
#include "engine/plan/pruning.h"

namespace bitpress {

/// Removes units one chunk at a time, always those that cost the task least for each multiplication
/// that they save, until each target has lost its share. Returns 1 for each unit that stays, and 0
/// for the others; see `withChannels`.
std::vector<int64_t> chooseChannels(const Model& model, const Plan& plan,
                                    const ChannelGroups& found, const Samples& samples,
                                    const Job& job);

} // namespace bitpress
