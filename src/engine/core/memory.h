#pragma once

#include <cstdint>
#include <filesystem>

namespace bitpress {

/// The bytes that this process can still allocate: the least of what is left on the machine, in its
/// cgroups, under `ulimit` and under $BITPRESS_MEMORY (in MB). `root` is the folder that holds
/// /proc and /sys.
int64_t availableMemory(const std::filesystem::path& root = "/");

/// Throws a work error if `bytes` are not available, since Linux would overcommit and later kill
/// the process. Small amounts are not checked.
void requireMemory(int64_t bytes);

} // namespace bitpress
