#include "engine/metrics/bootstrap_meter.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace bitpress {
namespace {

// With 200 draws an interval's width is known to 5%. Large sets get fewer, to bound the time.
constexpr int64_t mostDraws = 200;
constexpr int64_t fewestDraws = 40;
constexpr int64_t mostDrawnSamples = 400'000;

} // namespace

const std::vector<Bootstrap>& BootstrapMeter::bootstraps() const
{
    const int64_t samples = labelledSamples();
    if (std::exchange(m_drawnFrom, samples) == samples) {
        return m_bootstraps;
    }
    const Statistic valuesFor = statistic();
    std::vector<int> counts(samples, 1);
    m_bootstraps.clear();
    for (const double value : valuesFor(counts)) {
        m_bootstraps.push_back({value});
    }
    if (std::isnan(m_bootstraps.at(0).value)) {
        m_bootstraps.clear();
        return m_bootstraps;
    }
    std::mt19937_64 random(samples);
    for (int64_t left = std::clamp(mostDrawnSamples / samples, fewestDraws, mostDraws); left > 0;
         --left) {
        std::ranges::fill(counts, 0);
        for (int64_t drawn = 0; drawn < samples; ++drawn) {
            ++counts[random() % counts.size()];
        }
        const std::vector<double> values = valuesFor(counts);
        for (size_t i = 0; i < values.size(); ++i) {
            m_bootstraps[i].draws.push_back(values[i]);
        }
    }
    return m_bootstraps;
}

Scores BootstrapMeter::result() const
{
    Scores scores;
    for (const Bootstrap& bootstrap : bootstraps()) {
        const Metric* metric = m_metrics.at(scores.size());
        Estimate estimate = bootstrap.estimate();
        estimate.high = metric->isShare ? std::min(estimate.high, 1.0) : estimate.high;
        // Only a share that is shown as a plain number, such as R², can be negative.
        estimate.low = metric->decimals ? estimate.low : std::max(estimate.low, 0.0);
        scores.push_back({metric, estimate});
    }
    return scores;
}

std::optional<Estimate> BootstrapMeter::changeFrom(const ScoreMeter& reference) const
{
    const auto& before = dynamic_cast<const BootstrapMeter&>(reference).bootstraps();
    if (before.empty() || bootstraps().empty()) {
        return std::nullopt;
    }
    return bootstraps()[0].changeFrom(before[0], !m_metrics[0]->isShare);
}

} // namespace bitpress
