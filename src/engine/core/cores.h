#pragma once

#include <filesystem>

namespace bitpress {

/// How many of the machine's `cores` this process may use. Slurm and `taskset` limit its affinity,
/// and containers its CPU quota. `root` is the folder that holds /proc and /sys.
int availableCores(int cores, const std::filesystem::path& root = "/");

} // namespace bitpress
