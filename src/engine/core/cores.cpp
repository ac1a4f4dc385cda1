#include "engine/core/cores.h"

#include "engine/core/cgroups.h"

#include <algorithm>
#include <cmath>
#include <fstream>

#include <sched.h>

namespace bitpress {
namespace {

/// In cores, rounded up; infinite if there is none, which the files give as "max" or -1.
double quotaOf(const ControlGroup& group)
{
    double quota = 0;
    double period = 0;
    if (group.isVersion2) {
        std::ifstream(group.folder / "cpu.max") >> quota >> period;
    } else {
        std::ifstream(group.folder / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group.folder / "cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? std::ceil(quota / period) : HUGE_VAL;
}

} // namespace

int availableCores(int cores, const std::filesystem::path& root)
{
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cores = std::min(cores, CPU_COUNT(&allowed));
    }
#endif
    for (const ControlGroup& group : controlGroupsOf("cpu", root)) {
        cores = static_cast<int>(std::min<double>(cores, quotaOf(group)));
    }
    return cores;
}

} // namespace bitpress
