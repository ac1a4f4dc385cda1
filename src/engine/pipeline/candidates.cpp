#include "engine/pipeline/candidates.h"

#include "engine/core/text.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

/// Costs within this factor count as equal, as do those of a file with and without a repair.
constexpr double equalCosts = 1.005;

} // namespace

double Candidates::costOf(const Candidate& candidate) const
{
    return candidate.speedup
               ? 1 / *candidate.speedup
               : static_cast<double>(candidate.sizeBytes) / static_cast<double>(floatBytes);
}

double Candidates::errorOf(const Candidate& candidate) const
{
    // A few hundred labels cannot rank similar models, so SQNR does. Over a vocabulary, though,
    // it mostly counts tokens that are never chosen, and can fall while the KL divergence improves.
    const bool hasDivergence = std::ranges::any_of(
        all, [](const Candidate& other) { return other.loss.measure->isDivergence; });
    return hasDivergence ? candidate.loss.amount.value : -candidate.sqnr;
}

bool Candidates::isAccurateEnough(const Candidate& candidate) const
{
    const Estimate& counted = candidate.labelled.value_or(candidate.loss).amount;
    return !candidate.refuted && counted.low <= goal.mostLoss &&
           candidate.loss.amount.high <= goal.mostLoss;
}

bool Candidates::meetsBudget(const Candidate& candidate) const
{
    return costOf(candidate) < 1 && !candidate.refuted &&
           (goal.kind == Goal::Kind::MostAccurate ? candidate.sizeBytes <= goal.mostBytes
                                                  : isAccurateEnough(candidate));
}

bool Candidates::isOnFront(const Candidate& candidate) const
{
    return std::ranges::none_of(all, [&](const Candidate& other) {
        const double saved = costOf(candidate) - costOf(other);
        const double spared = candidate.loss.amount.value - other.loss.amount.value;
        return saved >= 0 && spared >= 0 && saved + spared > 0;
    });
}

const Candidate* Candidates::nearest() const
{
    double leastCost = 1;
    for (const Candidate& candidate : all) {
        leastCost = meetsBudget(candidate) ? std::min(leastCost, costOf(candidate)) : leastCost;
    }
    const auto rank = [&](const Candidate& candidate) {
        const double cost = costOf(candidate);
        const bool limitsSize = goal.kind == Goal::Kind::MostAccurate;
        if (meetsBudget(candidate)) {
            return std::pair(limitsSize || cost <= leastCost * equalCosts ? 0 : 1,
                             errorOf(candidate));
        }
        return std::pair(cost < 1 ? 2 : 3, limitsSize ? cost : candidate.loss.amount.value);
    };
    return all.empty() ? nullptr : &*std::ranges::min_element(all, {}, rank);
}

const Candidate* Candidates::best() const
{
    const Candidate* candidate = nearest();
    return candidate != nullptr && meetsBudget(*candidate) ? candidate : nullptr;
}

Message Candidates::summaryOf(const Candidate& candidate) const
{
    return (candidate.speedup ? msg("%1, %2× as fast, %3") : msg("%1, %2× smaller, %3"))
        .with(formatBytes(candidate.sizeBytes), formatFixed(1 / costOf(candidate), 2),
              candidate.loss.text());
}

} // namespace bitpress
