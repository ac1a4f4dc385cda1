#include "engine/runtime/compute.h"

#include <ATen/Parallel.h>
#include <ATen/ops/ones.h>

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
    static const auto spinTime =
        reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "kmp_get_blocktime"));
    static const auto setSpinTime =
        reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "kmp_set_blocktime"));
    if (spinTime != nullptr && setSpinTime != nullptr) {
        const int before = spinTime();
        setSpinTime(0);
        // A thread learns of the change with its next piece of work.
        constexpr int64_t elementsPerThread = 1 << 16;
        at::ones({threadCount() * elementsPerThread});
        setSpinTime(before);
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
