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
    /// What stands in the way and how to mend it; empty if it works.
    Message obstacle;
};

/// What an interpreter can do for Bitpress.
struct PythonCheck {
    std::filesystem::path python;
    std::string version;
    /// Those that the bridge can use, with their versions.
    std::map<std::string, std::string> packages;
    std::vector<Ability> abilities;
    /// The arguments for "pip install" that would bring the rest.
    std::vector<std::string> toInstall;

    /// For a POSIX shell.
    std::string installCommand() const;
};

PythonCheck checkPython(const std::filesystem::path& python, const Job& job = {});

} // namespace bitpress
