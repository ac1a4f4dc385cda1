#include "engine/runtime/compute.h"

#include "engine/core/cores.h"
#include "engine/core/memory.h"

#include <ATen/Parallel.h>
#include <ATen/TensorIterator.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/ones.h>
#include <c10/core/CPUAllocator.h>

#include <atomic>
#include <csignal>
#include <map>
#include <mutex>

#include <dlfcn.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bitpress {
namespace {

/// Checks free memory on allocation, since a graph can request any size, whatever it records.
class CheckedAllocator : public c10::Allocator {
public:
    c10::DataPtr allocate(size_t bytes) override
    {
        requireMemory(static_cast<int64_t>(bytes));
        return m_usual->allocate(bytes);
    }

    c10::DeleterFnPtr raw_deleter() const override { return m_usual->raw_deleter(); }

    void copy_data(void* to, const void* from, size_t bytes) const override
    {
        m_usual->copy_data(to, from, bytes);
    }

private:
    c10::Allocator* m_usual = c10::GetDefaultCPUAllocator();
};

} // namespace

void configureCompute(int threads)
{
    static CheckedAllocator allocator;
    c10::SetCPUAllocator(&allocator);
    std::signal(SIGXFSZ, SIG_IGN); // a file beyond `ulimit -f` is then an error like a full disk
#ifdef __GLIBC__
    // By default malloc would mmap each activation afresh, and fault its pages in one by one.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
    // Without MKL, LibTorch counts the machine's cores, however few of them the process may use.
    const int wanted = threads > 0 ? threads : availableCores(threadCount());
    if (threads > 0 || wanted < threadCount()) {
        at::set_num_threads(wanted);
    }
}

int threadCount()
{
    return at::get_num_threads();
}

void restThreads()
{
    // Resolved at run time, since the OpenMP library, if any, depends on LibTorch's build.
    static const auto spinTime =
        reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "kmp_get_blocktime"));
    static const auto setSpinTime =
        reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "kmp_set_blocktime"));
    if (spinTime != nullptr && setSpinTime != nullptr) {
        const int before = spinTime();
        setSpinTime(0);
        // Threads only pick up the new spin time with their next task, so give each one some work.
        constexpr int64_t elementsPerThread = 1 << 16;
        at::ones({threadCount() * elementsPerThread});
        setSpinTime(before);
    }
}

void releaseFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void forEachInParallel(int64_t count, const std::function<void(int64_t)>& work)
{
    std::atomic<int64_t> next = 0;
    std::mutex mutex;
    std::map<int64_t, std::exception_ptr> errors;
    const auto takeWork = [&] {
        for (int64_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(mutex);
                errors[index] = std::current_exception();
            }
        }
    };
    const int64_t workers = std::min<int64_t>(threadCount(), count);
    if (workers > 1) {
        // at::parallel_for is inline, so it would run serially in a build without OpenMP.
        const at::Tensor places = at::empty({workers}, at::kByte);
        at::TensorIterator::borrowing_nullary_op(places).for_each(
            [&](char**, const int64_t*, int64_t, int64_t) { takeWork(); }, /*grain_size=*/1);
    } else {
        takeWork();
    }
    if (!errors.empty()) {
        std::rethrow_exception(errors.begin()->second);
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
