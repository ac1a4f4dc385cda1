#pragma once

#include "engine/metrics/task.h"

#include <functional>

namespace bitpress {

/// For metrics that are no mean over samples, such as mAP. Their intervals come from bootstrap
/// draws, which are the same for any model, so that a change is paired.
class BootstrapMeter : public ScoreMeter {
public:
    explicit BootstrapMeter(std::vector<const Metric*> metrics) : m_metrics(std::move(metrics)) {}

    Scores result() const override;
    std::optional<Estimate> changeFrom(const ScoreMeter& reference) const override;

protected:
    /// From how often each labelled sample counts to the value of each metric; NaN if undefined.
    using Statistic = std::function<std::vector<double>(std::span<const int> counts)>;

    virtual int64_t labelledSamples() const = 0;
    virtual Statistic statistic() const = 0;

private:
    /// One for each metric; empty if the main one is undefined.
    const std::vector<Bootstrap>& bootstraps() const;

    std::vector<const Metric*> m_metrics;
    mutable int64_t m_drawnFrom = 0;
    mutable std::vector<Bootstrap> m_bootstraps;
};

} // namespace bitpress
