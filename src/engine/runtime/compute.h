#pragma once

#include <cstdint>
#include <functional>

namespace bitpress {

/// Sets the threads of every runtime; 0 leaves LibTorch's choice of one for each core.
/// Lack of memory becomes an error from here on. Call it once, before any work.
void configureCompute(int threads);
int threadCount();
/// LibTorch's threads spin for 0.2 s after a call. This ends that.
void restThreads();
/// Gives the memory that has been freed back to the system.
void releaseFreedMemory();

/// Shares the indices below `count` out among LibTorch's threads. If any calls throw, the error
/// of the lowest index is thrown on.
void forEachInParallel(int64_t count, const std::function<void(int64_t)>& work);

/// Another number of threads, for what this thread loads and runs while the object lives.
class ThreadCountScope {
public:
    /// 0 changes nothing.
    explicit ThreadCountScope(int threads);
    ~ThreadCountScope();
    ThreadCountScope(const ThreadCountScope&) = delete;
    ThreadCountScope& operator=(const ThreadCountScope&) = delete;

private:
    int m_before;
};

} // namespace bitpress
