#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace bitpress {

/// Detects a hung process, as opposed to a silent but busy one, from the CPU time of its process
/// group. If that cannot be read, the process never counts as hung.
class StallWatch {
public:
    explicit StallWatch(int process) : m_process(process) {}

    /// How long a process may stay idle and silent: $BITPRESS_PATIENCE seconds, or five minutes.
    static std::chrono::seconds patience();

    void noteSignOfLife();
    /// Cheap to call often.
    bool hasStalled();

private:
    int m_process;
    std::chrono::steady_clock::time_point m_since = std::chrono::steady_clock::now();
    /// The group's CPU ticks at `m_since`; first sampled after a second of silence.
    std::optional<int64_t> m_ticks;
};

} // namespace bitpress
