#include "engine/pipeline/candidates.h"

#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace bitpress {

double Candidates::costOf(const Candidate& candidate) const
{
    return candidate.speedup
               ? 1 / *candidate.speedup
               : static_cast<double>(candidate.sizeBytes) / static_cast<double>(floatBytes);
}

bool Candidates::meetsBudget(const Candidate& candidate) const
{
    return costOf(candidate) < 1 &&
           (goal.kind == Goal::Kind::MostAccurate ? candidate.sizeBytes <= goal.mostBytes
                                                  : candidate.loss.amount.value <= goal.mostLoss);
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
    // A few hundred labels tell near models apart by luck; the outputs' error does not. It also
    // decides between files that differ by a thousandth, as with and without a repair.
    const auto rank = [&](const Candidate& candidate) {
        const bool meets = meetsBudget(candidate);
        const double cost = costOf(candidate);
        if (goal.kind == Goal::Kind::MostAccurate) {
            return std::tuple(!meets, false, meets ? -candidate.sqnr : cost, 0.0);
        }
        return std::tuple(!meets, cost >= 1,
                          meets ? std::round(std::log(cost) * 1000) : candidate.loss.amount.value,
                          -candidate.sqnr);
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
