#include "engine/runtime/compute.h"

#include <ATen/Parallel.h>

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

} // namespace bitpress
