#pragma once

#include "engine/pipeline/preview.h"

#include <chrono>

namespace bitpress {

/// Feeds snapshots of a running calibration to a `PreviewMeter`. A snapshot is measured at once if
/// that barely delays the calibration, and otherwise after the calibration ends.
class LivePreview {
public:
    /// Construct it as the calibration starts. `onPoint` is called after each new point.
    LivePreview(PreviewMeter& meter, int64_t calibrationSamples, std::function<void()> onPoint);

    void offer(std::shared_ptr<const Statistics> statistics, const Job& job);
    /// Measures the deferred snapshots, the latest first.
    void catchUp(const Job& job);

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    PreviewMeter& m_meter;
    int64_t m_calibrationSamples;
    std::function<void()> m_onPoint;
    Clock::time_point m_start = Clock::now();
    Seconds m_onAllPoints{0};
    Seconds m_onLastPoint{0};
    std::vector<std::shared_ptr<const Statistics>> m_waiting;
};

} // namespace bitpress
