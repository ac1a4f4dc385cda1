#pragma once

#include "engine/data/samples.h"
#include "engine/export/output_match.h"
#include "engine/runtime/runner.h"

namespace bitpress {

/// Whether a written file matches its simulation on every output. Rounding differs between
/// runtimes, so the check compares their errors against the float model, not their outputs.
struct Verification {
    int64_t samples = 0;
    /// In decibels, over all floating-point outputs together.
    double simulatedSqnr = 0;
    double actualSqnr = 0;
    std::string runtime;
    std::vector<OutputMatch> outputs;
    /// The inputs' shapes in each further trial; see `verifyOtherSizes`.
    std::vector<std::string> sizes;
    /// How many single tokens a generating file was verified on after a prompt, with its cache.
    int64_t cachedSteps = 0;

    bool holds() const;
    /// The check fails, but by no more than the sampling uncertainty.
    bool isUndecided() const;
    Message summary() const;
};

struct VerificationRunners {
    Runner& reference;
    Runner& simulation;
    Runner& file;
};

/// Receives the outputs of the float model and of the file, without padding.
using OutputWatcher = std::function<void(const Batch& batch, const std::vector<Tensor>& expected,
                                         const std::vector<Tensor>& actual)>;

/// One set of samples to verify on.
struct VerificationRound {
    Samples samples;
    OutputWatcher watch;
    /// Whether verification may stop after this round if it passes.
    bool suffices = true;
};

/// A model with few outputs has a noisy SQNR, so a mismatch counts only if it persists through
/// every round. Later rounds are skipped once the verification holds.
Verification verify(const VerificationRunners& runners,
                    const std::vector<VerificationRound>& rounds, int64_t batchSize,
                    const Job& job);

/// Repeats an undecided verification on synthetic samples, and emits a note if that passes.
/// Otherwise returns `undecided`, so that the mismatch on the real samples stands.
Verification decide(const Verification& undecided, const VerificationRunners& runners,
                    const std::vector<VerificationRound>& madeUp, int64_t batchSize,
                    const Job& job);

/// Throws if the verification fails. Without `reduceRange` a finite mismatch only warns, since
/// full-range weights are known to saturate on processors without VNNI.
void enforce(const Verification& verification, bool reduceRange, const Job& job);

} // namespace bitpress
