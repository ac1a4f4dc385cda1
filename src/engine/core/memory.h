#pragma once

#include <cstdint>
#include <filesystem>

namespace bitpress {

/// The bytes that this process can still take: the least that the machine, its control groups (a
/// container's or a scheduler's), `ulimit` and $BITPRESS_MEMORY, in MB, leave. `root` holds /proc
/// and /sys.
int64_t availableMemory(const std::filesystem::path& root = "/");

/// Linux grants more memory than it has, and kills the process that then uses it. This throws a
/// work error instead. It costs nothing for small amounts.
void requireMemory(int64_t bytes);

} // namespace bitpress
