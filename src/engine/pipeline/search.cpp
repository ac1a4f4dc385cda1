#include "engine/pipeline/search.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/pipeline/candidate_search.h"
#include "engine/pipeline/metric_trial.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr int64_t fewestEvaluationSamples = 8;
constexpr int64_t mostUnlabelledSamples = 256;
/// Limited because every further confirmation is another chance to pass by luck.
constexpr int mostConfirmations = 6;

void requireSearchable(const Plan& base, const Goal& goal, bool hasDevice)
{
    if (goal.kind == Goal::Kind::Fastest && base.capabilities().needsDevice && !hasDevice) {
        throw inputError(
            msg("%1 cannot be timed on this machine.").with(base.backend->info().title),
            msg("Choose a device that has that runtime%s, or minimize the size.")
                .pointingTo("device"));
    }
    if (goal.kind == Goal::Kind::Fastest && base.capabilities().needsCompilation) {
        throw inputError(msg("Latency is minimized only on a real runtime, and a .pt2 has none "
                             "until it is compiled."),
                         msg("Export as ONNX or .pte, or minimize the size."));
    }
    if (std::ranges::any_of(base.recipe.targets, [](auto& t) { return !t.pruning.empty(); })) {
        throw inputError(
            msg("The search chooses its own pruning, but the recipe prunes."),
            msg("Remove the recipe's pruning, and let the search prune%s.").pointingTo("prune"));
    }
}

/// Turns tuning off, since the search picks every scheme, and sets the winner's export budget.
Plan startingPlan(const SourceModel& sourceModel, const Plan& base, const Goal& goal)
{
    Recipe recipe = base.recipe;
    recipe.tune = false;
    recipe.raised.clear();
    if (goal.kind != Goal::Kind::MostAccurate) {
        recipe.maxDrop = goal.mostLoss;
    } else if (base.recipe.tune) {
        recipe.maxDrop = fixedMaxDrop;
    }
    return sourceModel.plan(recipe, base.backend);
}

Confirmation confirmationOf(const Report& report, bool holds)
{
    return {report, report.verdict.value_or(Verdict()).loss.value_or(Loss()), holds};
}

} // namespace

Message Confirmation::summary() const
{
    const Evaluation evaluation = report.evaluation.value_or(Evaluation());
    return (evaluation.simulated
                ? msg("%1, on %2 samples that the search never saw, simulated on %3")
                : msg("%1, on %2 samples that the search never saw, on %3"))
        .with(loss.text(), evaluation.quality.samples, evaluation.runtime);
}

Message SearchResult::shortfall() const
{
    if (confirmation) {
        return confirmation->holds
                   ? Message()
                   : msg("No winner kept to the budget when it was confirmed. The last: %1; %2.")
                         .with(formatBytes(confirmation->report.sizeBytes),
                               confirmation->summary());
    }
    const Candidate* nearest = candidates.nearest();
    return nearest == nullptr ? msg("No scheme of this format suits the chosen layers.")
                              : msg("No candidate meets the budget and beats the float model. The "
                                    "nearest: %1 (%2).")
                                    .with(candidates.summaryOf(*nearest), nearest->description);
}

SearchResult search(const SourceModel& sourceModel, const Plan& base, const SampleChoice& choice,
                    const Goal& goal, ExportOptions options, const Job& job,
                    const std::function<void(const Candidates&)>& onCandidate)
{
    requireSearchable(base, goal, options.device.has_value());
    sourceModel.requireFeasible(base, job);
    if (sourceModel.inputSpec(base.recipe.data).task.hasUnjudgedSignal()) {
        throw needsMetricForSignal();
    }
    options.destination.requireUsable(inputsOf(sourceModel, choice));
    const auto helper = base.backend->start(job);
    std::optional<DeviceSession> device;
    if (options.device) {
        device.emplace(*options.device, std::vector{base.backend}, job);
    }
    SampleSets samples = openSamples(sourceModel, choice, base.recipe, job);
    if (samples.evaluatesOnCalibration) {
        samples.evaluation = keepApartForVerdict(samples, base.recipe, job);
    }
    if (samples.calibration.empty() || samples.evaluation.size() < fewestEvaluationSamples) {
        throw inputError(msg("The search needs samples to calibrate on, and at least %1 others to "
                             "evaluate on; there are %2 and %3.")
                             .with(fewestEvaluationSamples, samples.calibration.size(),
                                   samples.evaluation.size()),
                         msg("Give some hundreds to calibrate on%s, and as many to evaluate on%s.")
                             .pointingTo("calibration")
                             .pointingTo("evaluation"));
    }
    tryUserMetric(sourceModel, samples.evaluation, base.recipe.batchSize, job);
    const Plan start = startingPlan(sourceModel, base, goal);
    Trials trials(sourceModel, start, samples.calibration,
                  samples.evaluation.slice(0, samples.evaluation.size() / 2), nullptr, job);
    // Proxy metrics need no labels, so spare calibration samples also reduce their variance.
    trials.addSamples(
        samples.spare.slice(0, mostUnlabelledSamples).without(samples.evaluation, job));
    trials.timeOn(device ? &*device : nullptr);
    options.seenEvaluationSamples = trials.samples();
    CandidateSearch finder(sourceModel, start, trials, goal, onCandidate, job);
    SearchResult result;
    for (int round = 0; round < mostConfirmations; ++round) {
        finder.run();
        const Candidate* best = finder.found().best();
        if (best == nullptr) {
            break;
        }
        const Job quiet = job.withoutNotices(); // only the successful export's are reported
        try {
            result.confirmation =
                confirmationOf(compress(sourceModel, sourceModel.plan(best->recipe, base.backend),
                                        choice, options, quiet, finder.winnersCalibration()),
                               true);
            std::ranges::for_each(result.confirmation->report.notices,
                                  std::bind_front(&Job::tell, &job));
            break;
        } catch (const OverBudget& refusal) {
            result.confirmation = confirmationOf(refusal.report(), false);
        }
        job.note(msg("A winner of %1 failed its confirmation: %2.")
                     .with(formatBytes(best->sizeBytes), result.confirmation->summary()));
        finder.refuteWinner();
        if (goal.kind == Goal::Kind::MostAccurate) {
            break; // no more accurate candidate fits the size limit
        }
    }
    result.candidates = finder.found();
    return result;
}

} // namespace bitpress
