#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bitpress {

struct ControlGroup {
    std::filesystem::path folder;
    bool isVersion2 = false;
};

/// This process's cgroups for a controller such as "memory", and their ancestors, whose limits hold
/// too. `root` is the folder that holds /proc and /sys.
std::vector<ControlGroup> controlGroupsOf(const std::string& controller,
                                          const std::filesystem::path& root);

} // namespace bitpress
