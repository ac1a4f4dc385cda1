#include "engine/analysis/range_drift.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

constexpr double largestQuietMove = 0.1;
/// Heavy tails keep a few ranges moving however many samples there are.
constexpr double largestDriftingShare = 0.2;

} // namespace

bool RangeDrift::isDrifting(const std::string& value) const
{
    return moves.contains(value) && moves.at(value) > largestQuietMove;
}

int64_t RangeDrift::driftingCount() const
{
    return std::ranges::count_if(moves, [&](const auto& move) { return isDrifting(move.first); });
}

bool RangeDrift::hasSettled() const
{
    return static_cast<double>(driftingCount()) <=
           largestDriftingShare * static_cast<double>(moves.size());
}

Message RangeDrift::summary() const
{
    return (hasSettled()
                ? msg("The ranges have settled: %1 of %2 moved by over a tenth between %3 "
                      "and %4 samples.")
                : msg("The ranges have not settled: %1 of %2 moved by over a tenth between "
                      "%3 and %4 samples. Calibrate on more."))
        .with(driftingCount(), moves.size(), earlierSamples, samples);
}

std::optional<RangeDrift> rangeDrift(const Statistics& statistics, const Plan& plan)
{
    if (!plan.needsCalibration() || statistics.earlierSamples == statistics.samples) {
        return std::nullopt;
    }
    RangeDrift drift{statistics.earlierSamples, statistics.samples};
    for (const std::string& value : plan.placement.rangeSources()) {
        const Range then = chooseRange(statistics.earlierValues.at(value), plan.recipe.observer);
        const Range now = chooseRange(statistics.values.at(value), plan.recipe.observer);
        const double moved = std::abs(now.low - then.low) + std::abs(now.high - then.high);
        drift.moves[value] = now.high > now.low ? moved / (now.high - now.low) : 0;
    }
    return drift;
}

} // namespace bitpress
