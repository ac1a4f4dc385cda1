#include "engine/pipeline/live_preview.h"

#include <ranges>

namespace bitpress {
namespace {

// Time limits for previews, as shares of the time that the calibration would take without them.
constexpr double shareOfAllPoints = 0.3;
constexpr double shareOfFirstRound = 0.02;

} // namespace

LivePreview::LivePreview(PreviewMeter& meter, int64_t calibrationSamples,
                         std::function<void()> onPoint)
    : m_meter(meter), m_calibrationSamples(calibrationSamples), m_onPoint(std::move(onPoint))
{
}

void LivePreview::offer(std::shared_ptr<const Statistics> statistics, const Job& job)
{
    const Clock::time_point now = Clock::now();
    const Seconds alone =
        (now - m_start - m_onAllPoints) * m_calibrationSamples / statistics->samples;
    if (statistics->samples == m_calibrationSamples ||
        m_onAllPoints + m_onLastPoint > alone * shareOfAllPoints) {
        m_waiting.push_back(std::move(statistics));
        return;
    }
    m_meter.shortenFirstRound(alone.count() * shareOfFirstRound);
    m_meter.addPoint(std::move(statistics), job);
    m_onPoint();
    m_onLastPoint = Clock::now() - now;
    m_onAllPoints += m_onLastPoint;
}

void LivePreview::catchUp(const Job& job)
{
    for (const auto& statistics : std::views::reverse(m_waiting)) {
        m_meter.addPoint(statistics, job);
        m_onPoint();
    }
    m_waiting.clear();
}

} // namespace bitpress
