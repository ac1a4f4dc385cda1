#pragma once

// A policy's errors as JSON and in words.

#include "engine/export/summary.h"

namespace bitpress {

Json toJson(const std::vector<ActionQuality>& actions);
std::vector<ActionQuality> actionsFromJson(const Json& json);

/// Without `compared`, only the errors from the demonstrations.
std::vector<SummaryRow> summarize(const std::vector<ActionQuality>& actions, bool compared);
/// For each action key, a table by dimension and one along the chunk, in English.
std::string actionTables(const std::vector<ActionQuality>& actions);

Message closedLoopCaveat();

} // namespace bitpress
