#include "engine/core/installation.h"

#include "engine/core/files.h"

#include <cstdlib>

namespace bitpress {
namespace {

fs::path fromEnvironment(const char* name)
{
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

} // namespace

std::string productVersion()
{
    return BITPRESS_VERSION;
}

fs::path resourceFolder()
{
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share" / "bitpress";
}

fs::path cacheFolder()
{
    if (fs::path chosen = fromEnvironment("BITPRESS_CACHE"); !chosen.empty()) {
        return chosen;
    }
    if (const fs::path base = fromEnvironment("XDG_CACHE_HOME"); !base.empty()) {
        return base / "bitpress";
    }
    const fs::path home = fromEnvironment("HOME");
    return (home.empty() ? fs::temp_directory_path() : home / ".cache") / "bitpress";
}

fs::path defaultPython()
{
    if (fs::path chosen = fromEnvironment("BITPRESS_PYTHON"); !chosen.empty()) {
        return chosen;
    }
    return fs::exists(BITPRESS_BUILT_WITH_PYTHON) ? BITPRESS_BUILT_WITH_PYTHON : "python3";
}

} // namespace bitpress
