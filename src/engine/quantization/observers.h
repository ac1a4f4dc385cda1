#pragma once

#include "engine/metrics/histogram.h"
#include "engine/recipe/recipe.h"

#include <algorithm>

namespace bitpress {

/// A value range. It always includes 0, which must be exact for padding and ReLU.
struct Range {
    double low = 0;
    double high = 0;

    Range within(const Range& bounds) const
    {
        return {std::max(low, bounds.low), std::min(high, bounds.high)};
    }
};

/// An activation's quantization range; values outside it are clipped. `Method::Output` needs more
/// than a histogram (see output_ranges.h), so here it falls back to `Method::Cubic`.
Range chooseRange(const Histogram& values, const Observer& observer);

} // namespace bitpress
