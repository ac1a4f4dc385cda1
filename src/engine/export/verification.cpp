#include "engine/export/verification.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/metrics/quality.h"

#include <algorithm>
#include <cmath>

namespace bitpress {

bool Verification::holds() const
{
    return std::ranges::all_of(outputs, &OutputMatch::holds);
}

bool Verification::isUndecided() const
{
    return !holds() && std::ranges::all_of(outputs, [](const OutputMatch& output) {
        return output.holds() || output.isUndecided();
    });
}

Message Verification::summary() const
{
    const Message whole =
        msg("SQNR %1 dB on %2, %3 dB simulated (%4 samples)",
            "SQNR %1 dB on %2, %3 dB simulated (%4 sample)", samples)
            .with(formatFixed(actualSqnr, 1), runtime, formatFixed(simulatedSqnr, 1), samples);
    const auto wrong = std::ranges::find_if_not(outputs, &OutputMatch::holds);
    if (wrong != outputs.end() && (outputs.size() > 1 || wrong->isCounted)) {
        return msg("%1; %2").with(whole, wrong->summary());
    }
    const Message stepped =
        cachedSteps > 0 ? msg("%1, in %2 steps with the cache").with(whole, cachedSteps) : whole;
    return sizes.empty()
               ? stepped
               : msg("%1, and at %2 other sizes", "%1, and at %2 other size", std::ssize(sizes))
                     .with(stepped, sizes.size());
}

Verification verify(const VerificationRunners& runners,
                    const std::vector<VerificationRound>& rounds, int64_t batchSize, const Job& job)
{
    const TaskSpec valuesOnly{.outputs = rounds.at(0).samples.inputSpec().task.outputs};
    QualityMeter simulated(valuesOnly);
    QualityMeter actual(valuesOnly);
    MatchMeter matches(valuesOnly.outputs, runners.file.choosesPrecision());
    Verification verification{.runtime = runners.file.runtimeName()};
    for (const auto& [samples, watch, suffices] : rounds) {
        Stage stage(job, msg("Verifying the written file"), verification.samples + samples.size(),
                    verification.samples);
        samples.forEachBatch(batchSize, job, [&](const Batch& batch) {
            const auto outputsOf = [&](Runner& runner) {
                return watch && &runner != &runners.simulation
                           ? batch.answerOf(runner, job)
                           : batch.withoutPadding(runner.run(batch.inputs, job));
            };
            const auto withoutTexts = [&](std::vector<Tensor> outputs) {
                outputs.resize(batch.inputSpec->task.writesText ? 1 : outputs.size());
                return outputs;
            };
            const std::vector<Tensor> expected = outputsOf(runners.reference);
            const std::vector<Tensor> planned = &runners.simulation == &runners.reference
                                                    ? expected
                                                    : outputsOf(runners.simulation);
            simulated.add(withoutTexts(expected), planned, batch.groundTruth);
            runners.simulation.parkThreads(job);
            const std::vector<Tensor> given = outputsOf(runners.file);
            actual.add(expected, given, batch.groundTruth);
            matches.add(withoutTexts(expected), planned, withoutTexts(given), batch.groundTruth);
            if (watch) {
                watch(batch, expected, given);
            }
            stage.advance(batch.size());
        });
        verification.samples += samples.size();
        verification.simulatedSqnr = simulated.result().sqnr.value;
        verification.actualSqnr = actual.result().sqnr.value;
        verification.outputs = matches.result();
        if (suffices && verification.holds()) {
            break;
        }
    }
    return verification;
}

Verification decide(const Verification& undecided, const VerificationRunners& runners,
                    const std::vector<VerificationRound>& madeUp, int64_t batchSize, const Job& job)
{
    Verification decided = verify(runners, madeUp, batchSize, job);
    if (!decided.holds()) {
        return undecided;
    }
    job.note(msg("The samples are too few to tell a mismatch from chance: %1. The file is "
                 "verified on made-up inputs instead.")
                 .with(undecided.summary()));
    return decided;
}

void enforce(const Verification& verification, bool reduceRange, const Job& job)
{
    if (verification.holds()) {
        return;
    }
    if (verification.actualSqnr <= -highestDecibels) {
        throw workError(
            msg("The outputs of the float model or of the file are NaN, infinite or all "
                "zero, so the file cannot be verified."),
            msg("Check the checkpoint, and how the samples are scaled."));
    }
    if (reduceRange) {
        throw workError(
            msg("The file does not behave as its simulation: %1.").with(verification.summary()),
            msg("Try the other format or more samples, and please report this."));
    }
    job.warn(msg("The file does not behave as its simulation: %1. Full-range weights saturate on "
                 "processors without VNNI; \"reduce_range\": true avoids that.")
                 .with(verification.summary()));
}

} // namespace bitpress
