#include "engine/pipeline/search.h"

#include "engine/algorithms/gptq/gptq.h"
#include "engine/analysis/search_space.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/pipeline/metric_trial.h"
#include "engine/pipeline/trials.h"
#include "engine/plan/plan.h"
#include "engine/runtime/deployment.h"

#include "engine/pipeline/search_pruning.h"
#include "engine/pipeline/tuning.h"
#include <algorithm>
#include <cmath>
#include <utility>

namespace bitpress {
namespace {

constexpr int64_t fewestEvaluationSamples = 8;
constexpr int64_t mostUnlabelledSamples = 256;
constexpr Option inFloat;
/// After a failed confirmation, the next winner must lose less than this share of the failed one.
constexpr double saferShare = 0.8;
/// Limited because every further confirmation is another chance to pass by luck.
constexpr int mostConfirmations = 6;

Message descriptionOf(const Plan& plan)
{
    std::map<Scheme, int64_t> counts;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.quantizable) {
            ++counts[planned.scheme];
        }
    }
    Message text;
    for (const auto& [scheme, count] : counts) {
        const Message part = msg("%1 × %2").with(count, describe(scheme));
        text = text.empty() ? part : msg("%1, %2").with(text, part);
    }
    for (const Algorithm* repair : plan.recipe.repairs) {
        text = isSlow(repair) ? msg("%1; %2").with(text, repair->info().title) : text;
    }
    if (plan.prunesByImportance()) {
        double amount = 0;
        for (const Target& target : plan.recipe.targets) {
            amount = target.pruning.empty() ? amount : target.pruning[0].amount;
        }
        text = msg("%1; %2% pruned").with(text, formatFixed(100 * amount, 0));
    }
    return text;
}

/// The smallest first, and int8 last.
std::vector<Option> optionsForSize(const Capabilities& runtime, bool generates)
{
    if (generates && runtime.decodingScheme && runtime.decodingInt4Group > 0) {
        return {{Scheme::Int8DynamicInt4Weight, runtime.decodingInt4Group},
                {Scheme::Int8DynamicInt4Weight, 32},
                {*runtime.decodingScheme}};
    }
    if (!runtime.weightOnlyLayers) {
        return {{Scheme::Int8DynamicInt4Weight, 128},
                {Scheme::Int8DynamicInt4Weight, 32},
                {Scheme::Int8Static}};
    }
    return {{Scheme::Int4WeightOnly, 128}, {Scheme::Int4WeightOnly, 32}, {Scheme::Int8WeightOnly}};
}

class Search {
public:
    Search(const SourceModel& sourceModel, const Plan& base, Trials& trials, const Goal& goal,
           const std::function<void(const Candidates&)>& onCandidate, const Job& job)
        : m_sourceModel(sourceModel), m_backend(base.backend), m_capabilities(base.capabilities()),
          m_generates(base.generates), m_trials(trials),
          m_space(sourceModel.normalized, sourceModel.tree, base), m_onCandidate(onCandidate),
          m_found{goal,
                  sourceModel.baselineSize(base, sourceModel.inputSpec(base.recipe.data).card, job),
                  trials.samples()}
    {
    }

    const Candidates& found() const { return m_found; }

    std::shared_ptr<const Calibration> winnersCalibration()
    {
        const Recipe& winner = m_found.best()->recipe;
        return m_winners.first == winner
                   ? m_winners.second
                   : m_trials.calibrationFor(m_sourceModel.plan(winner, m_backend));
    }

    /// Rules out the current winner, so that the next `run` looks for a clearly lower loss.
    void refuteWinner()
    {
        const double loss = m_found.best()->loss.amount.value;
        m_refutedLoss = loss - (std::abs(loss) * (1 - saferShare));
        for (Candidate& candidate : m_found.all) {
            candidate.refuted = candidate.loss.amount.value >= m_refutedLoss;
        }
    }

    void run()
    {
        if (m_found.goal.kind == Goal::Kind::Fastest) {
            for (const Scheme scheme :
                 {Scheme::Int8Static, Scheme::Int8Dynamic, Scheme::Int8DynamicInt4Weight}) {
                trySpeedOf({scheme});
            }
        } else {
            trySizes();
        }
        if (m_found.goal.mayPrune) {
            searchPruning(m_sourceModel, m_found, m_uniform, planFor(everywhere(inFloat), {}),
                          [this](const Recipe& recipe) { return measure(recipe); });
        }
    }

private:
    Choice everywhere(const Option& option) const { return Choice(m_space.size(), option); }

    Plan planFor(const Choice& choice, const Repairs& slow) const
    {
        return m_sourceModel.plan(m_space.recipeFor(choice, slow), m_backend);
    }

    /// Nothing if the choice compresses nothing.
    std::optional<Candidate> measure(const Choice& choice, const Repairs& slow)
    {
        std::optional<Candidate> candidate = measure(withoutIdleTargets(planFor(choice, slow)));
        if (candidate && std::ranges::count(choice, choice[0]) == std::ssize(choice)) {
            m_uniform.push_back(*candidate);
        }
        return candidate;
    }

    std::optional<Candidate> measure(const Recipe& recipe)
    {
        const Plan plan = m_sourceModel.plan(recipe, m_backend);
        if (!plan.compressesAnything() && !plan.prunesByImportance()) {
            return std::nullopt;
        }
        const auto known = std::ranges::find(m_found.all, plan.recipe, &Candidate::recipe);
        if (known != m_found.all.end()) {
            return *known;
        }
        const bool isForSpeed = m_found.goal.kind == Goal::Kind::Fastest;
        const auto [losses, sqnr, sizeBytes, speedup] =
            m_trials.measure(plan, isForSpeed ? Trials::Extent::Speed : Trials::Extent::Size);
        const Loss loss = losses.lowestVariance();
        m_found.all.push_back({plan.recipe, descriptionOf(plan), sizeBytes, speedup, loss, sqnr,
                               losses.labelled, loss.amount.value >= m_refutedLoss});
        if (m_found.best() == &m_found.all.back()) {
            m_winners = {plan.recipe, m_trials.calibrationFor(plan)};
        }
        if (m_onCandidate) {
            m_onCandidate(m_found);
        }
        return m_found.all.back();
    }

    /// Disables targets that compress no layer, since an export would refuse them.
    static Recipe withoutIdleTargets(const Plan& plan)
    {
        Recipe recipe = plan.recipe;
        for (size_t i = 0; i < recipe.targets.size(); ++i) {
            const bool works = std::ranges::any_of(plan.layers, [&](const PlannedLayer& planned) {
                return planned.treatment == Treatment::Compressed &&
                       plan.targetOf(planned) == &plan.recipe.targets[i];
            });
            recipe.targets[i].scheme = works ? recipe.targets[i].scheme : Scheme::None;
        }
        return recipe;
    }

    bool isAccurateEnough(const std::optional<Candidate>& candidate) const
    {
        return !candidate || m_found.isAccurateEnough(*candidate);
    }

    /// The slow repairs that do not learn, if they bring the outputs nearer to the float model's.
    Repairs chooseRepairs(const Choice& choice)
    {
        const std::optional<Candidate> plain = measure(choice, {});
        Repairs slow = thoroughRepairs();
        const bool hasInt4 = planFor(choice, {}).hasInt4();
        std::erase_if(slow, [&](const Algorithm* repair) {
            return !isSlow(repair) || learns(repair) || (!hasInt4 && repair != gptq());
        });
        const std::optional<Candidate> repaired = measure(choice, slow);
        return plain && repaired && repaired->sqnr > plain->sqnr ? slow : Repairs();
    }

    /// Choices from the cheapest to the most accurate. For speed, each float unit has equal cost.
    std::vector<Choice> pathThrough(std::vector<Option> options, const Repairs& slow)
    {
        std::vector<Choice>& path = m_paths[options.front().scheme];
        if (!path.empty()) {
            return path;
        }
        options.push_back(inFloat);
        std::vector<std::vector<CostAndError>> offers(m_space.size());
        for (const Option& option : options) {
            const Plan plan = planFor(everywhere(option), slow);
            const std::vector<CostAndError> ofOption =
                m_space.costsAndErrorsOf(plan, m_trials.score(plan));
            for (size_t unit = 0; unit < offers.size(); ++unit) {
                offers[unit].push_back(ofOption[unit]);
                if (m_found.goal.kind == Goal::Kind::Fastest) {
                    offers[unit].back().cost = option.scheme == Scheme::None ? 1 : 0;
                }
            }
        }
        for (const Allocation& allocation : allocationPath(offers)) {
            Choice& choice = path.emplace_back();
            choice.reserve(allocation.size());
            for (const size_t option : allocation) {
                choice.push_back(options[option]);
            }
        }
        return path;
    }

    /// Learning takes the whole time budget, so a search does it once.
    void learnOnce(const Choice& choice, Repairs slow)
    {
        std::ranges::copy_if(thoroughRepairs(), std::inserter(slow, slow.end()), learns);
        if (planFor(choice, slow).learns() && !std::exchange(m_hasLearned, true)) {
            measure(choice, slow);
        }
    }

    /// Bisects `path` for the first choice within the budget, and then for the first that learning
    /// may bring within it.
    void bisectForLoss(const std::vector<Choice>& path, const Repairs& slow)
    {
        if (isAccurateEnough(measure(path.front(), slow))) {
            return;
        }
        const auto first =
            std::partition_point(path.begin() + 1, path.end(), [&](const Choice& choice) {
                return !isAccurateEnough(measure(choice, slow));
            });
        if (!m_hasLearned) {
            const double hopeful =
                m_found.goal.mostLoss * expectedGainOfLearning(planFor(path.front(), slow));
            learnOnce(*std::partition_point(path.begin(), first - 1,
                                            [&](const Choice& choice) {
                                                const std::optional<Candidate> candidate =
                                                    measure(choice, slow);
                                                return candidate &&
                                                       candidate->loss.amount.high > hopeful;
                                            }),
                      slow);
        }
    }

    void bisectForSize(const std::vector<Choice>& path, const Repairs& slow)
    {
        const int64_t most = std::min(m_found.goal.mostBytes, m_found.floatBytes - 1);
        const auto roomLeftBy = [&](const Choice& choice) {
            const int64_t bytes = m_trials.expectedBytes(planFor(choice, slow));
            return 1 - (static_cast<double>(bytes) / static_cast<double>(most));
        };
        auto end = std::ranges::partition_point(
            path, [&](const Choice& choice) { return roomLeftBy(choice) >= 0; });
        for (; end != path.begin(); --end) { // the estimate may be a little low
            std::optional<Candidate> best = measure(*(end - 1), slow);
            if (!best || !m_found.meetsBudget(*best)) {
                continue;
            }
            Choice chosen = *(end - 1);
            for (const Choice& choice : choicesThatFill(path, end - path.begin(), roomLeftBy)) {
                const std::optional<Candidate> candidate = measure(choice, slow);
                if (candidate && m_found.meetsBudget(*candidate) && candidate->sqnr > best->sqnr) {
                    best = candidate;
                    chosen = choice;
                }
            }
            learnOnce(chosen, slow);
            return;
        }
        measure(path.front(), slow);
    }

    void trySizes()
    {
        const std::vector<Option> options = optionsForSize(m_capabilities, m_generates);
        measure(everywhere(options.back()), {}); // a quick, safe result in case of cancellation
        const Repairs slow = chooseRepairs(everywhere(options.front()));
        const std::vector<Choice> path = pathThrough(options, slow);
        for (size_t i = 1; i < options.size() && m_found.goal.mayPrune; ++i) {
            measure(everywhere(options[i]), slow); // for `searchPruning` to start from
        }
        m_found.goal.kind == Goal::Kind::Smallest ? bisectForLoss(path, slow)
                                                  : bisectForSize(path, slow);
    }

    void trySpeedOf(const Option& option)
    {
        const Plan plan = planFor(everywhere(option), {});
        if (std::ranges::count(plan.layers, option.scheme, &PlannedLayer::scheme) == 0) {
            return;
        }
        const std::optional<Candidate> fastest = measure(everywhere(option), {});
        const Candidate* best = m_found.best();
        // Returning layers to float only adds time, so go on only if this could beat the best.
        if (fastest && !isAccurateEnough(fastest) &&
            m_found.costOf(*fastest) < (best != nullptr ? m_found.costOf(*best) : 1)) {
            const Repairs slow = chooseRepairs(everywhere(option));
            if (!isAccurateEnough(measure(everywhere(option), slow))) {
                bisectForLoss(pathThrough({option}, slow), slow);
            }
        }
    }

    const SourceModel& m_sourceModel;
    const Backend* m_backend;
    Capabilities m_capabilities;
    bool m_generates;
    Trials& m_trials;
    SearchSpace m_space;
    const std::function<void(const Candidates&)>& m_onCandidate;
    Candidates m_found;
    std::pair<Recipe, std::shared_ptr<const Calibration>> m_winners;
    /// Cached results of `pathThrough`, keyed by their first option's scheme.
    std::map<Scheme, std::vector<Choice>> m_paths;
    /// The candidates that give all layers the same option.
    std::vector<Candidate> m_uniform;
    double m_refutedLoss = HUGE_VAL;
    bool m_hasLearned = false;
};

void requireSearchable(const Plan& base, const Goal& goal)
{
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
    requireSearchable(base, goal);
    sourceModel.requireFeasible(base, job);
    if (sourceModel.inputSpec(base.recipe.data).task.hasUnjudgedSignal()) {
        throw needsMetricForSignal();
    }
    options.destination.requireUsable(inputsOf(sourceModel, choice));
    const auto helper = base.backend->start(job);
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
    options.seenEvaluationSamples = trials.samples();
    Search finder(sourceModel, start, trials, goal, onCandidate, job);
    SearchResult result;
    for (int round = 0; round < mostConfirmations; ++round) {
        finder.run();
        const Candidate* best = finder.found().best();
        if (best == nullptr) {
            break;
        }
        Job quiet = job; // only the successful export's notices are reported
        quiet.onNotice = nullptr;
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
