#pragma once

#include "engine/pipeline/candidates.h"
#include "engine/pipeline/compress.h"

namespace bitpress {

/// The winner as an exported file, on evaluation samples that the search never saw.
struct Confirmation {
    Report report;
    Loss loss;
    /// If it does not, no bundle was written.
    bool holds = false;

    Message summary() const;
};

struct SearchResult {
    Candidates candidates;
    /// The last that was tried; nothing if no candidate met the budget.
    std::optional<Confirmation> confirmation;

    /// Why the budget is not met, with the nearest candidate; empty if it is.
    Message shortfall() const;
};

/// Chooses a scheme for each of the modules that `base` ticks, and the slow repairs, on half of the
/// evaluation samples. A winner that fails on the other half gives way to a safer one.
/// `onCandidate` sees all that are measured so far, which is what remains after
/// a stop.
SearchResult search(const SourceModel& sourceModel, const Plan& base, const SampleChoice& choice,
                    const Goal& goal, ExportOptions options, const Job& job,
                    const std::function<void(const Candidates&)>& onCandidate = {});

} // namespace bitpress
