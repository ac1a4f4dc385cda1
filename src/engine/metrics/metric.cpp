#include "engine/metrics/metric.h"

#include "engine/core/text.h"

#include <map>
#include <mutex>

namespace bitpress {

const Metric* usersMetric(const std::string& name, bool isShare, bool higherIsBetter)
{
    static std::mutex mutex;
    static std::map<std::tuple<std::string, bool, bool>, Metric> known;
    const Message title = isShare ? msg("points lost in %1") : msg("percent lost in %1");
    const Measure loss{name, title.with(name)};
    const Metric metric{.name = name,
                        .title = Message::verbatim(name),
                        .isShare = isShare,
                        .loss = loss,
                        .decimals = isShare ? std::optional(4) : std::nullopt,
                        .higherIsBetter = higherIsBetter};
    const std::scoped_lock lock(mutex);
    const auto [entry, isNew] = known.try_emplace({name, isShare, higherIsBetter}, metric);
    if (isNew) {
        entry->second.loss.value().users = &entry->second;
    }
    return &entry->second;
}

const Measure* estimatedAccuracy()
{
    static const Measure measure{"estimated_accuracy", msg("points of accuracy lost (estimated)"),
                                 true};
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
