#pragma once

#include <cstdint>
#include <functional>

namespace bitpress {

/// Sets every runtime's thread count (0 is one per available core), and makes LibTorch's
/// allocations throw when memory is short. Call it once, before any work.
void configureCompute(int threads);
int threadCount();
/// Puts LibTorch's threads to sleep; they otherwise spin for 0.2 s after each call.
void restThreads();
/// Gives the memory that has been freed back to the system.
void releaseFreedMemory();

/// Calls `work` for each index below `count`, on LibTorch's threads. If any calls throw, the
/// exception of the lowest index is rethrown.
void forEachInParallel(int64_t count, const std::function<void(int64_t)>& work);

/// Overrides the thread count for what this thread loads and runs while the object lives.
class ThreadCountScope {
public:
    /// 0 keeps the current count.
    explicit ThreadCountScope(int threads);
    ~ThreadCountScope();
    ThreadCountScope(const ThreadCountScope&) = delete;
    ThreadCountScope& operator=(const ThreadCountScope&) = delete;

private:
    int m_before;
};

} // namespace bitpress
