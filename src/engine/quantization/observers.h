#pragma once

#include "engine/metrics/histogram.h"
#include "engine/recipe/recipe.h"

#include <algorithm>

namespace bitpress {

/// Always holds 0, which padding and ReLU need to be exact.
struct Range {
    double low = 0;
    double high = 0;

    Range within(const Range& bounds) const
    {
        return {std::max(low, bounds.low), std::min(high, bounds.high)};
    }
};

/// The range to keep of an activation; values outside it are clipped. A histogram cannot tell the
/// effect on the outputs, so that method gets the cubic one's; see output_ranges.h.
Range chooseRange(const Histogram& values, const Observer& observer);

} // namespace bitpress
