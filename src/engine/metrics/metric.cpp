#include "engine/metrics/metric.h"

#include "engine/core/text.h"

namespace bitpress {

const Measure* estimatedAccuracy()
{
    static const Measure measure{"estimated_accuracy", msg("points of accuracy lost (estimated)")};
    return &measure;
}

const Measure* outputError()
{
    static const Measure measure{"output_error", msg("points of output error")};
    return &measure;
}

Message Loss::text() const
{
    return msg("%1 (%2 to %3) %4")
        .with(formatFixed(amount.value, 2), formatFixed(amount.low, 2), formatFixed(amount.high, 2),
              measure->title);
}

} // namespace bitpress
