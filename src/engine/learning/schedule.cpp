#include "engine/learning/schedule.h"

#include <cmath>

namespace bitpress {
namespace {

constexpr double plannedShare = 0.75;
/// A busy moment must not change the file, however short the budget.
constexpr double leastSpareSeconds = 20;
constexpr double ticksOfProgress = 1000;

int64_t ticksOf(double share)
{
    return std::llround(share * ticksOfProgress);
}

} // namespace

Schedule::Schedule(const Job& job, const Message& title, double seconds, double done)
    : m_job(job), m_seconds(seconds), m_doneBefore(done), m_done(done),
      m_stage(job, title, ticksOf(1), ticksOf(done), Progress::Unit::Share)
{
}

double Schedule::plannedPartOf(double seconds)
{
    return seconds * plannedShare;
}

double Schedule::due() const
{
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - m_start;
    const double spare = std::max(m_seconds - plannedPartOf(m_seconds), leastSpareSeconds);
    return m_doneBefore + ((elapsed.count() - spare) / plannedPartOf(m_seconds));
}

bool Schedule::run(int64_t count, double until, const std::function<void(int64_t)>& step)
{
    const double from = m_done;
    for (int64_t number = 0; number < count; ++number) {
        if (m_job.stopLearning.stop_requested()) {
            return false;
        }
        const double end =
            std::lerp(from, until, static_cast<double>(number + 1) / static_cast<double>(count));
        if (due() < end) {
            step(number);
        } else {
            m_hasSkipped = true;
        }
        m_stage.advance(ticksOf(end) - ticksOf(m_done));
        m_done = end;
    }
    return true;
}

} // namespace bitpress
