#include "engine/core/job.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>

namespace bitpress {

bool addOnce(std::vector<Notice>& notices, const Notice& notice)
{
    const auto same = [&](const Notice& other) { return other.text.text() == notice.text.text(); };
    if (std::ranges::any_of(notices, same)) {
        return false;
    }
    notices.push_back(notice);
    return true;
}

Message Progress::amount() const
{
    Message count = msg("%1 of %2").with(done, total);
    if (unit == Unit::Samples) {
        count = msg("%1 of %2 samples", "%1 of %2 sample", total).with(done, total);
    } else if (unit == Unit::Bytes) {
        count = msg("%1 of %2").with(formatBytes(done), formatBytes(total));
    } else if (unit == Unit::Share) {
        count = msg("%1%").with(100 * done / std::max<int64_t>(total, 1));
    }
    const double seconds = std::ceil(secondsLeft.value_or(0));
    if (seconds > 90) {
        return msg("%1, %2 min left").with(count, std::llround(seconds / 60));
    }
    return seconds > 0 ? msg("%1, %2 s left").with(count, std::llround(seconds)) : count;
}

Message Progress::text() const
{
    return total == 0 ? msg("%1…").with(stage) : msg("%1: %2").with(stage, amount());
}

void Job::checkStop() const
{
    if (stop.stop_requested()) {
        throw cancelled();
    }
    requireNoMappingFaultSince(mappingFaultsAtStart);
}

void Job::begin(const Message& stage) const
{
    checkStop();
    if (onProgress) {
        onProgress({.stage = stage});
    }
}

void Job::tell(const Notice& notice) const
{
    if (onNotice) {
        onNotice(notice);
    }
}

void Job::note(const Message& text) const
{
    tell({Notice::Level::Note, text});
}

void Job::warn(const Message& text) const
{
    tell({Notice::Level::Warning, text});
}

Job Job::aboutSamples() const
{
    Job marking = *this;
    marking.onNotice = [outer = *this](const Notice& notice) {
        outer.tell({notice.level, notice.text, true});
    };
    return marking;
}

Job Job::withoutNotices() const
{
    Job quiet = *this;
    quiet.onNotice = nullptr;
    return quiet;
}

Job Job::recordingTo(std::vector<Notice>& notices) const
{
    Job job = *this;
    job.onNotice = [&notices, forward = onNotice](const Notice& notice) {
        if (addOnce(notices, notice) && forward) {
            forward(notice);
        }
    };
    return job;
}

Stage::Stage(const Job& job, Message title, int64_t total, int64_t doneBefore, Progress::Unit unit)
    : m_job(job), m_progress{std::move(title), doneBefore, total, std::nullopt, unit},
      m_doneBefore(doneBefore)
{
    advance(0);
}

void Stage::runUntimed(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    m_start += std::chrono::steady_clock::now() - start;
}

void Stage::advance(int64_t samples)
{
    m_job.checkStop();
    m_progress.done += samples;
    if (m_progress.done > m_doneBefore) {
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - m_start;
        m_progress.secondsLeft = elapsed.count() /
                                 static_cast<double>(m_progress.done - m_doneBefore) *
                                 static_cast<double>(m_progress.total - m_progress.done);
    }
    if (m_job.onProgress) {
        m_job.onProgress(m_progress);
    }
}

} // namespace bitpress
