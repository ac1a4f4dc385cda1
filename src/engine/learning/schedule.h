#pragma once

#include "engine/core/job.h"

namespace bitpress {

/// Paces one method's steps, and reports their progress. They are planned to take a part of the
/// method's time; see workload.h. Only a machine that would overrun that time skips steps.
class Schedule {
public:
    /// `done` is the share of the work that an earlier run has left behind.
    Schedule(const Job& job, const Message& title, double seconds, double done);

    /// The part of `seconds` that a plan may fill.
    static double plannedPartOf(double seconds);

    /// Calls `step` for each number below `count`, which take the work on to the share `until`.
    /// Returns false at once when the user ends the learning.
    bool run(int64_t count, double until, const std::function<void(int64_t)>& step);

    double done() const { return m_done; }
    bool hasSkipped() const { return m_hasSkipped; }

private:
    /// The share of the work that must be done by now.
    double due() const;

    const Job& m_job;
    double m_seconds;
    double m_doneBefore;
    double m_done;
    Stage m_stage;
    bool m_hasSkipped = false;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

} // namespace bitpress
