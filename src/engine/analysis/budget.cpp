#include "engine/analysis/budget.h"

#include "engine/core/text.h"

#include <algorithm>

namespace bitpress {
namespace {

template <typename Function>
Estimate mapped(const Estimate& estimate, const Function& function)
{
    const double first = function(estimate.low);
    const double second = function(estimate.high);
    return {function(estimate.value) + 0.0, std::min(first, second), std::max(first, second)};
}

} // namespace

Message Loss::text() const
{
    return msg("%1 (%2 to %3) %4")
        .with(formatFixed(amount.value, 2), formatFixed(amount.low, 2), formatFixed(amount.high, 2),
              measure);
}

Loss lossOf(const Quality& quality)
{
    if (quality.change && !quality.scores.empty() && !quality.cosine) {
        const Metric metric = quality.scores[0].metric;
        const double sign = isShare(metric) ? -100 : 100;
        return {mapped(*quality.change, [&](double change) { return sign * change; }),
                (isShare(metric) ? msg("points lost (%1)") : msg("percent more (%1)"))
                    .with(describe(metric))};
    }
    if (quality.agreement) {
        return {mapped(*quality.agreement, [](double share) { return 100 * (1 - share); }),
                msg("percent of answers changed")};
    }
    return {mapped(quality.sqnr, [](double sqnr) { return 100 * relativeError(sqnr); }),
            msg("percent of output error")};
}

} // namespace bitpress
