#pragma once

#include "engine/core/files.h"
#include "engine/metrics/task.h"

#include <mutex>

namespace bitpress {

class Bridge;

/// A Python function of the user's that scores a model's outputs. Python starts when it is first
/// needed. Whoever creates one must have the user's consent to run the file.
class UserMetric {
public:
    /// `text` is "FILE.py:FUNCTION". It is checked on first use.
    explicit UserMetric(std::string text);
    ~UserMetric();

    /// Runs the file. Throws an input error if that fails, or defines no such function.
    void load(const Job& job);
    /// Calls the function on the samples in `folder`; see the bridge's user_metric.py.
    Json score(const fs::path& folder, int64_t count, const Job& job);

private:
    std::unique_ptr<Bridge> takeBridge(const Job& job);

    std::string m_text;
    std::mutex m_mutex;
    std::unique_ptr<Bridge> m_bridge;
};

/// Keeps each sample's outputs and label on the disk for `spec.userMetric`, and also computes the
/// task's own metrics.
std::unique_ptr<ScoreMeter> newUserMeter(const TaskSpec& spec);

} // namespace bitpress
