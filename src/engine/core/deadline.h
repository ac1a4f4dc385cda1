#pragma once

#include "engine/core/job.h"

#include <chrono>
#include <thread>

namespace bitpress {

/// Stops a trial that may never end, such as a model's loop on made-up inputs.
class Deadline {
public:
    Deadline(std::chrono::milliseconds patience, const Job& outer);

    /// Is stopped once the time is up, or with the outer job. It reports nothing.
    Job job() const { return {.stop = m_source.get_token()}; }

private:
    std::stop_source m_source;
    std::stop_callback<std::function<void()>> m_withOuter;
    std::jthread m_timer;
};

} // namespace bitpress
