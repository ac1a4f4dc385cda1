#include "engine/core/deadline.h"

#include <condition_variable>

namespace bitpress {

Deadline::Deadline(std::chrono::milliseconds patience, const Job& outer)
    : m_withOuter(outer.stop, [this] { m_source.request_stop(); }),
      m_timer([this, patience](const std::stop_token& isDone) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, isDone, patience, [] { return false; });
          m_source.request_stop();
      })
{
}

} // namespace bitpress
