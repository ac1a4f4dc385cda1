#include "engine/runtime/compute.h"

#include <ATen/Parallel.h>

#include <dlfcn.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bitpress {

void configureCompute(int threads)
{
#ifdef __GLIBC__
    // By default every activation is a fresh mapping whose pages fault in one by one.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
    if (threads > 0) {
        at::set_num_threads(threads);
    }
}

int threadCount()
{
    return at::get_num_threads();
}

void restThreads()
{
    // Looked up, because which OpenMP library there is, if any, is LibTorch's choice.
    static const auto pause =
        reinterpret_cast<int (*)(int)>(dlsym(RTLD_DEFAULT, "omp_pause_resource_all"));
    constexpr int softPause = 1;
    if (pause != nullptr) {
        pause(softPause);
    }
}

ThreadCountScope::ThreadCountScope(int threads) : m_before(threadCount())
{
    if (threads > 0 && threads != m_before) {
        at::set_num_threads(threads);
    }
}

ThreadCountScope::~ThreadCountScope()
{
    if (threadCount() != m_before) {
        at::set_num_threads(m_before);
    }
}

} // namespace bitpress
