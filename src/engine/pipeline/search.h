#pragma once

#include "engine/pipeline/candidates.h"
#include "engine/pipeline/compress.h"

namespace bitpress {

/// The winner as an exported file, on evaluation samples that the search never saw.
struct Confirmation {
    Report report;
    Loss loss;
    /// A limit on the loss holds unless the paired 95% interval excludes it.
    bool holds = false;

    Message summary() const;
};

struct SearchResult {
    Candidates candidates;
    /// Nothing if no candidate met the budget; then nothing was exported.
    std::optional<Confirmation> confirmation;

    /// Why the budget is not met, with the nearest candidate; empty if it is.
    Message shortfall() const;
};

/// Chooses a scheme for each of the modules that `base` ticks, and the slow repairs, on half of the
/// evaluation samples. `onCandidate` sees all that are measured so far, which is what remains after
/// a stop.
SearchResult search(const Subject& subject, const Plan& base, const SampleChoice& choice,
                    const Goal& goal, ExportOptions options, const Job& job,
                    const std::function<void(const Candidates&)>& onCandidate = {});

} // namespace bitpress
