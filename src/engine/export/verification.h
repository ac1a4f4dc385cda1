#pragma once

#include "engine/data/samples.h"
#include "engine/export/output_match.h"
#include "engine/runtime/runner.h"

namespace bitpress {

/// Whether a written file does what its simulation did, on each output. Each is set against the
/// float model: rounding differs between runtimes, so the two themselves never match.
struct Verification {
    int64_t samples = 0;
    /// In decibels, over all floating-point outputs together.
    double simulatedSqnr = 0;
    double actualSqnr = 0;
    std::string runtime;
    std::vector<OutputMatch> outputs;
    /// The inputs' shapes in each further trial; see `verifyOtherSizes`.
    std::vector<std::string> sizes;

    bool holds() const;
    /// It does not hold, but the samples are too few to show that it would not on more.
    bool isUndecided() const;
    Message summary() const;
};

struct VerificationRunners {
    Runner& reference;
    Runner& simulation;
    Runner& file;
};

/// Sees the outputs of the float model and of the file, without padding.
using OutputWatcher = std::function<void(const Batch& batch, const std::vector<Tensor>& expected,
                                         const std::vector<Tensor>& actual)>;

/// One stretch of samples to verify on.
struct VerificationRound {
    Samples samples;
    OutputWatcher watch;
    /// Whether the verification may end after it.
    bool suffices = true;
};

/// A model with few outputs has a noisy SQNR, so a mismatch stands only if it outlasts every round
/// of samples. Later rounds are not run once the verification holds.
Verification verify(const VerificationRunners& runners,
                    const std::vector<VerificationRound>& rounds, int64_t batchSize,
                    const Job& job);

/// Decides an undecided verification by the same test on `madeUp`, and says so. If that fails too,
/// the mismatch on the real samples stands.
Verification decide(const Verification& undecided, const VerificationRunners& runners,
                    const std::vector<VerificationRound>& madeUp, int64_t batchSize,
                    const Job& job);

/// Throws if the verification does not hold, unless the recipe asked for the full weight range,
/// whose known fault only gets a warning.
void enforce(const Verification& verification, bool reduceRange, const Job& job);

} // namespace bitpress
