#pragma once

#include "engine/pipeline/candidates.h"
#include "engine/pipeline/source_model.h"

namespace bitpress {

/// Bisects the amount of pruning by importance. It starts from one of `uniform`, the candidates
/// with one scheme for all layers, or else from the float plan. `measure` adds a candidate to
/// `found`.
void searchPruning(const SourceModel& sourceModel, const Candidates& found,
                   const std::vector<Candidate>& uniform, const Plan& inFloat,
                   const std::function<std::optional<Candidate>(const Recipe&)>& measure);

} // namespace bitpress
