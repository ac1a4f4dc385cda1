#pragma once

#include "engine/core/job.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bitpress {

struct Ability {
    /// A stable name for scripts: "timm_models".
    std::string id;
    Message title;
    /// Why the ability is unavailable, and what it needs; empty if it works.
    Message obstacle;
};

/// What an interpreter can do for Bitpress.
struct PythonCheck {
    std::filesystem::path python;
    std::string version;
    /// The installed packages that the bridge can use, with their versions.
    std::map<std::string, std::string> packages;
    std::vector<Ability> abilities;
    /// The "pip install" arguments for the packages that are missing.
    std::vector<std::string> toInstall;

    /// The pip command that installs `toInstall`, quoted for a POSIX shell.
    std::string installCommand() const;
};

PythonCheck checkPython(const std::filesystem::path& python, const Job& job = {});

} // namespace bitpress
