#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace bitpress {

/// Tells a process that hangs from one that works in silence, by the processor time that it and its
/// group use. Where that cannot be seen, nothing counts as hanging.
class StallWatch {
public:
    explicit StallWatch(int process) : m_process(process) {}

    /// $BITPRESS_PATIENCE, or five minutes.
    static std::chrono::seconds patience();

    void noteSignOfLife();
    /// Cheap to call often.
    bool hasStalled();

private:
    int m_process;
    std::chrono::steady_clock::time_point m_since = std::chrono::steady_clock::now();
    /// At `m_since`; first taken after a second of silence.
    std::optional<int64_t> m_ticks;
};

} // namespace bitpress
