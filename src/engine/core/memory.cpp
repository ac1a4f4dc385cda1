#include "engine/core/memory.h"

#include "engine/core/cgroups.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <sstream>
#include <utility>

#include <sys/resource.h>

namespace bitpress {
namespace {

constexpr int64_t unlimited = std::numeric_limits<int64_t>::max();
constexpr int64_t bytesWorthChecking = int64_t{64} << 20;

/// The number after `key` at a line's start, with kB made bytes; without a key, the first number.
std::optional<int64_t> numberIn(const fs::path& file, const std::string& key = "")
{
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (int64_t number = 0;
            line.starts_with(key) && std::istringstream(line.substr(key.size())) >> number) {
            return line.ends_with("kB") ? number * 1024 : number;
        }
    }
    return std::nullopt;
}

int64_t leftOnMachine(const fs::path& root)
{
    const fs::path file = root / "proc/meminfo";
    const std::optional<int64_t> memory = numberIn(file, "MemAvailable:");
    return memory ? *memory + numberIn(file, "SwapFree:").value_or(0) : unlimited;
}

struct GroupLayout {
    const char* limit;
    const char* usage;
    const char* statisticsPrefix;
};

int64_t leftInGroup(const fs::path& folder, const GroupLayout& layout)
{
    const std::optional<int64_t> limit = numberIn(folder / layout.limit);
    int64_t used = numberIn(folder / layout.usage).value_or(0);
    for (const char* cached : {"active_file ", "inactive_file "}) { // reclaimable page cache
        used -= numberIn(folder / "memory.stat", std::string(layout.statisticsPrefix) + cached)
                    .value_or(0);
    }
    return limit ? *limit - std::max<int64_t>(used, 0) : unlimited;
}

int64_t leftInGroups(const fs::path& root)
{
    constexpr GroupLayout version2{"memory.max", "memory.current", ""};
    constexpr GroupLayout version1{"memory.limit_in_bytes", "memory.usage_in_bytes", "total_"};
    int64_t left = unlimited;
    for (const ControlGroup& group : controlGroupsOf("memory", root)) {
        left = std::min(left, leftInGroup(group.folder, group.isVersion2 ? version2 : version1));
    }
    return left;
}

int64_t leftUnder(int resource, const std::string& usageKey, const fs::path& root)
{
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || !std::in_range<int64_t>(limit.rlim_cur)) {
        return unlimited;
    }
    return static_cast<int64_t>(limit.rlim_cur) -
           numberIn(root / "proc/self/status", usageKey).value_or(0);
}

int64_t leftOfAllowance(const fs::path& root)
{
    const char* text = std::getenv("BITPRESS_MEMORY");
    const double megabytes = text != nullptr ? std::strtod(text, nullptr) : 0;
    return megabytes > 0 && megabytes < 1e12
               ? static_cast<int64_t>(megabytes * 1e6) -
                     numberIn(root / "proc/self/status", "RssAnon:").value_or(0)
               : unlimited;
}

} // namespace

int64_t availableMemory(const fs::path& root)
{
    return std::max<int64_t>(
        0,
        std::min({leftOnMachine(root), leftInGroups(root), leftOfAllowance(root),
                  leftUnder(RLIMIT_AS, "VmSize:", root), leftUnder(RLIMIT_DATA, "VmData:", root)}));
}

void requireMemory(int64_t bytes)
{
    if (const int64_t left = bytes < bytesWorthChecking ? unlimited : availableMemory();
        bytes > left) {
        throw workError(msg("There is not enough memory: %1 more is needed, and %2 is free.")
                            .with(formatBytes(bytes), formatBytes(left)),
                        msg("Lower the batch size, or close other programs."));
    }
}

} // namespace bitpress
