#pragma once

#include "engine/pipeline/candidates.h"
#include "engine/pipeline/compress.h"

namespace bitpress {

/// The best candidate's exported file, measured on evaluation samples that the search never saw.
struct Confirmation {
    Report report;
    Loss loss;
    /// Whether the file met the budget. If not, no bundle was written.
    bool holds = false;

    Message summary() const;
};

struct SearchResult {
    Candidates candidates;
    /// The last confirmation attempted; unset if no candidate met the budget.
    std::optional<Confirmation> confirmation;

    /// Why the budget is not met, with the nearest candidate; empty if it is.
    Message shortfall() const;
};

/// Chooses a scheme for each module that `base` selects, and the slow repairs, on half of the
/// evaluation samples. If the winner fails on the other half, a more accurate one is tried.
/// `onCandidate` receives all candidates so far, so the caller keeps them if the job is cancelled.
SearchResult search(const SourceModel& sourceModel, const Plan& base, const SampleChoice& choice,
                    const Goal& goal, ExportOptions options, const Job& job,
                    const std::function<void(const Candidates&)>& onCandidate = {});

} // namespace bitpress
