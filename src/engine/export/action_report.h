#pragma once

// A policy's errors as JSON and in words.

#include "engine/export/summary.h"

namespace bitpress {

Json toJson(const std::vector<ActionQuality>& actions);
std::vector<ActionQuality> actionsFromJson(const Json& json);

/// Unless `compared`, shows only the errors against the demonstrations.
std::vector<SummaryRow> summarize(const std::vector<ActionQuality>& actions, bool compared);
/// Two English tables for each action key: the error by dimension, and by step in the chunk.
std::string actionTables(const std::vector<ActionQuality>& actions);

Message closedLoopCaveat();

} // namespace bitpress
