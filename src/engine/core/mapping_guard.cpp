#include "engine/core/mapping_guard.h"

#include "engine/core/error.h"

#include <atomic>
#include <csignal>
#include <mutex>

#include <sys/mman.h>
#include <unistd.h>

namespace bitpress {
namespace {

/// A guarded mapping. The signal handler walks the list unlocked, so nodes are reused, never freed.
struct Region {
    /// Null while the region is unused.
    std::atomic<std::byte*> start = nullptr;
    std::atomic<size_t> size = 0;
    std::atomic<bool> faulted = false;
    std::filesystem::path file;
    Region* next = nullptr;
};

std::mutex claiming;
std::atomic<Region*> regions = nullptr;
std::atomic<const Region*> lastFaulted = nullptr;
std::atomic<uint64_t> faults = 0;
struct sigaction formerAction;
size_t pageSize = 0;

bool fillWithZeros(Region& region, const std::byte* address)
{
    std::byte* start = region.start;
    if (start == nullptr || address < start || address >= start + region.size) {
        return false;
    }
    const size_t kept = static_cast<size_t>(address - start) / pageSize * pageSize;
    region.faulted = true;
    lastFaulted = &region;
    ++faults;
    return mmap(start + kept, region.size - kept, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0) != MAP_FAILED;
}

void onBusError(int number, siginfo_t* info, void*)
{
    for (Region* region = regions; region != nullptr; region = region->next) {
        if (fillWithZeros(*region, static_cast<const std::byte*>(info->si_addr))) {
            return;
        }
    }
    sigaction(number, &formerAction, nullptr); // not ours: the former handler gets the retry
}

void installHandler()
{
    pageSize = sysconf(_SC_PAGESIZE);
    struct sigaction action{};
    action.sa_sigaction = onBusError;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, &formerAction);
}

} // namespace

std::shared_ptr<void> guardMapping(void* address, size_t size, const std::filesystem::path& file)
{
    const std::scoped_lock lock(claiming);
    if (regions == nullptr) {
        installHandler();
    }
    Region* region = regions;
    while (region != nullptr && (region->start != nullptr || region->faulted)) {
        region = region->next;
    }
    if (region == nullptr) {
        regions = region = new Region{.next = regions};
    }
    region->file = file;
    region->size = size;
    region->start = static_cast<std::byte*>(address);
    return {region, [](Region* ended) { ended->start = nullptr; }};
}

uint64_t mappingFaults()
{
    return faults;
}

void requireNoMappingFaultSince(uint64_t before)
{
    if (faults != before) {
        throw inputError(msg("%1 was cut short, or its disk failed, while it was being read.")
                             .with(lastFaulted.load()->file),
                         msg("Open it again."));
    }
}

} // namespace bitpress
