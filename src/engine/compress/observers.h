#pragma once

#include "engine/compress/recipe.h"
#include "engine/metrics/histogram.h"

namespace bitpress {

/// Always holds 0, which padding and ReLU need to be exact.
struct Range {
    double low = 0;
    double high = 0;
};

/// The range to keep of an activation; values outside it are clipped.
Range chooseRange(const Histogram& values, const Observer& observer);

} // namespace bitpress
