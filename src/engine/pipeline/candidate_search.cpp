#include "engine/pipeline/candidate_search.h"

#include "engine/algorithms/gptq/gptq.h"
#include "engine/core/text.h"
#include "engine/pipeline/search_pruning.h"
#include "engine/pipeline/tuning.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

constexpr Option inFloat;
/// After a failed confirmation, the next winner must lose less than this share of the failed one.
constexpr double saferShare = 0.8;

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
    if (runtime.blockTypes) {
        return {{Scheme::Iq4Xs}, {Scheme::Q4K}, {Scheme::Q5K}, {Scheme::Q6K}, {Scheme::Q80}};
    }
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

std::vector<Scheme> schemesForSpeed(const Capabilities& runtime)
{
    if (runtime.blockTypes) {
        return {Scheme::Q80, Scheme::Q40, Scheme::Q4K};
    }
    return {Scheme::Int8Static, Scheme::Int8Dynamic, Scheme::Int8DynamicInt4Weight};
}

/// Disables targets that compress no layer, since an export would refuse them.
Recipe withoutIdleTargets(const Plan& plan)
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

} // namespace

CandidateSearch::CandidateSearch(const SourceModel& sourceModel, const Plan& base, Trials& trials,
                                 const Goal& goal,
                                 const std::function<void(const Candidates&)>& onCandidate,
                                 const Job& job)
    : m_sourceModel(sourceModel), m_backend(base.backend), m_capabilities(base.capabilities()),
      m_generates(base.generates), m_trials(trials),
      m_space(sourceModel.normalized, sourceModel.tree, base), m_onCandidate(onCandidate),
      m_found{goal,
              sourceModel.baselineSize(base, sourceModel.inputSpec(base.recipe.data).card, job),
              trials.samples()}
{
}

std::shared_ptr<const Calibration> CandidateSearch::winnersCalibration()
{
    const Recipe& winner = m_found.best()->recipe;
    return m_winners.first == winner
               ? m_winners.second
               : m_trials.calibrationFor(m_sourceModel.plan(winner, m_backend));
}

void CandidateSearch::refuteWinner()
{
    const double loss = m_found.best()->loss.amount.value;
    m_refutedLoss = loss - (std::abs(loss) * (1 - saferShare));
    for (Candidate& candidate : m_found.all) {
        candidate.refuted = candidate.loss.amount.value >= m_refutedLoss;
    }
}

void CandidateSearch::run()
{
    if (m_found.goal.kind == Goal::Kind::Fastest) {
        for (const Scheme scheme : schemesForSpeed(m_capabilities)) {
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

Plan CandidateSearch::planFor(const Choice& choice, const Repairs& slow) const
{
    return m_sourceModel.plan(m_space.recipeFor(choice, slow), m_backend);
}

std::optional<Candidate> CandidateSearch::measure(const Choice& choice, const Repairs& slow)
{
    std::optional<Candidate> candidate = measure(withoutIdleTargets(planFor(choice, slow)));
    if (candidate && std::ranges::count(choice, choice[0]) == std::ssize(choice)) {
        m_uniform.push_back(*candidate);
    }
    return candidate;
}

std::optional<Candidate> CandidateSearch::measure(const Recipe& recipe)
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

bool CandidateSearch::isAccurateEnough(const std::optional<Candidate>& candidate) const
{
    return !candidate || m_found.isAccurateEnough(*candidate);
}

Repairs CandidateSearch::chooseRepairs(const Choice& choice)
{
    const std::optional<Candidate> plain = measure(choice, {});
    Repairs slow = thoroughRepairs();
    const bool hasLowBits = planFor(choice, {}).hasLowBits();
    std::erase_if(slow, [&](const Algorithm* repair) {
        return !isSlow(repair) || learns(repair) || (!hasLowBits && repair != gptq());
    });
    const std::optional<Candidate> repaired = measure(choice, slow);
    const bool helps = plain && repaired && m_found.errorOf(*repaired) < m_found.errorOf(*plain);
    return helps ? slow : Repairs();
}

std::vector<Choice> CandidateSearch::pathThrough(std::vector<Option> options, const Repairs& slow)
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

void CandidateSearch::learnOnce(const Choice& choice, Repairs slow)
{
    std::ranges::copy_if(thoroughRepairs(), std::inserter(slow, slow.end()), learns);
    if (planFor(choice, slow).learns() && !std::exchange(m_hasLearned, true)) {
        measure(choice, slow);
    }
}

void CandidateSearch::bisectForLoss(const std::vector<Choice>& path, const Repairs& slow)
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

void CandidateSearch::bisectForSize(const std::vector<Choice>& path, const Repairs& slow)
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
            if (candidate && m_found.meetsBudget(*candidate) &&
                m_found.errorOf(*candidate) < m_found.errorOf(*best)) {
                best = candidate;
                chosen = choice;
            }
        }
        learnOnce(chosen, slow);
        return;
    }
    measure(path.front(), slow);
}

void CandidateSearch::trySizes()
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

void CandidateSearch::trySpeedOf(const Option& option)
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

} // namespace bitpress
