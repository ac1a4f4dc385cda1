#include "engine/core/cgroups.h"

#include "engine/core/files.h"
#include "engine/core/text.h"

#include <algorithm>
#include <fstream>

namespace bitpress {

std::vector<ControlGroup> controlGroupsOf(const std::string& controller, const fs::path& root)
{
    std::vector<ControlGroup> groups;
    std::ifstream lines(root / "proc/self/cgroup");
    for (std::string line; std::getline(lines, line);) {
        const std::vector<std::string> fields = split(line, ':'); // number, controllers, path
        const bool isVersion2 = fields.size() == 3 && fields[1].empty();
        if (!isVersion2 &&
            (fields.size() != 3 || std::ranges::count(split(fields[1], ','), controller) == 0)) {
            continue;
        }
        fs::path folder = root / "sys/fs/cgroup" / (isVersion2 ? "" : controller);
        groups.push_back({folder, isVersion2});
        for (const fs::path& part : fs::path(fields[2]).relative_path()) {
            groups.push_back({folder /= part, isVersion2});
        }
    }
    return groups;
}

} // namespace bitpress
