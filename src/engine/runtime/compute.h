#pragma once

namespace bitpress {

/// Sets the threads of every runtime; 0 leaves LibTorch's choice of one for each core.
/// Call it once, before any work.
void configureCompute(int threads);
int threadCount();
/// LibTorch's threads spin for 0.2 s after a call. This ends that.
void restThreads();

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
