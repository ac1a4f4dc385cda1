#include "engine/pipeline/search_pruning.h"

#include <numeric>

namespace bitpress {
namespace {

constexpr int pruningTries = 3;
constexpr double mostPrunedBySearch = 0.64;
/// Of two equal costs, this prefers the lower error.
constexpr double tieBreakingError = 1e-5;

/// The cheapest that leaves half of the budget to pruning; null if none beats the float model.
const Candidate* candidateToPrune(const Candidates& found, const std::vector<Candidate>& uniform)
{
    const auto rank = [&](const Candidate& candidate) {
        return found.costOf(candidate) + (found.errorOf(candidate) * tieBreakingError);
    };
    const Candidate* cheapest = nullptr;
    for (const Candidate& candidate : uniform) {
        const bool leavesRoom = found.goal.kind == Goal::Kind::MostAccurate ||
                                candidate.loss.amount.value <= found.goal.mostLoss / 2;
        if (leavesRoom && found.costOf(candidate) < 1 &&
            (cheapest == nullptr || rank(candidate) < rank(*cheapest))) {
            cheapest = &candidate;
        }
    }
    return cheapest;
}

/// An export would refuse a target that has no channels to remove.
Recipe withoutIdlePruning(const Plan& plan)
{
    Recipe recipe = plan.recipe;
    for (size_t i = 0; i < recipe.targets.size(); ++i) {
        if (std::ranges::none_of(plan.layers, [&](const PlannedLayer& planned) {
                return planned.pruning.byImportance &&
                       plan.targetOf(planned) == &plan.recipe.targets[i];
            })) {
            recipe.targets[i].pruning.clear();
        }
    }
    return recipe;
}

} // namespace

void searchPruning(const SourceModel& sourceModel, const Candidates& found,
                   const std::vector<Candidate>& uniform, const Plan& inFloat,
                   const std::function<std::optional<Candidate>(const Recipe&)>& measure)
{
    const bool limitsSize = found.goal.kind == Goal::Kind::MostAccurate;
    if (limitsSize && found.best() != nullptr) {
        return; // more bits for fewer channels seldom win
    }
    const Candidate* start = candidateToPrune(found, uniform);
    Recipe recipe = start != nullptr ? start->recipe : inFloat.recipe;
    std::erase_if(recipe.repairs, learns);
    recipe.timeBudget /= pruningTries;
    std::pair amounts{0.0, mostPrunedBySearch};
    for (int tries = 0; tries < pruningTries; ++tries) {
        PruningStep step = PruningStep::of(PruningStep::Method::Importance);
        step.amount = std::midpoint(amounts.first, amounts.second);
        std::ranges::for_each(recipe.targets, [&](Target& target) { target.pruning = {step}; });
        const std::optional<Candidate> candidate =
            measure(withoutIdlePruning(sourceModel.plan(recipe, inFloat.backend)));
        const bool mayPruneMore = candidate && found.meetsBudget(*candidate) != limitsSize;
        (mayPruneMore ? amounts.first : amounts.second) = step.amount;
    }
}

} // namespace bitpress
