#include "engine/core/job.h"

#include "engine/core/error.h"

#include <algorithm>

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

void Job::checkStop() const
{
    if (stop.stop_requested()) {
        throw cancelled();
    }
}

void Job::begin(const Message& stage) const
{
    checkStop();
    if (onProgress) {
        onProgress({.stage = stage});
    }
}

void Job::note(const Message& text) const
{
    if (onNotice) {
        onNotice({Notice::Level::Note, text});
    }
}

void Job::warn(const Message& text) const
{
    if (onNotice) {
        onNotice({Notice::Level::Warning, text});
    }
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

Stage::Stage(const Job& job, Message title, int64_t total, int64_t doneBefore)
    : m_job(job), m_progress{std::move(title), doneBefore, total}, m_doneBefore(doneBefore)
{
    advance(0);
}

void Stage::aside(const std::function<void()>& work)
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
