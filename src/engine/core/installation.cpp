#include "engine/core/installation.h"

#include "engine/core/files.h"

#include <cstdlib>
#include <mutex>

namespace bitpress {
namespace {

fs::path fromEnvironment(const char* name)
{
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

fs::path userFolder(const char* variable, const char* inHome)
{
    if (fs::path base = fromEnvironment(variable); !base.empty()) {
        return base;
    }
    const fs::path home = fromEnvironment("HOME");
    return home.empty() ? fs::temp_directory_path() : home / inHome;
}

fs::path userCacheFolder()
{
    return userFolder("XDG_CACHE_HOME", ".cache");
}

fs::path installationPrefix()
{
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

std::mutex pythonMutex;
fs::path pythonChoice;

} // namespace

std::string productVersion()
{
    return BITPRESS_VERSION;
}

fs::path resourceFolder()
{
    return installationPrefix() / "share" / "bitpress";
}

fs::path helperFolder()
{
    return installationPrefix() / "libexec" / "bitpress";
}

fs::path cacheFolder()
{
    const fs::path chosen = fromEnvironment("BITPRESS_CACHE");
    return chosen.empty() ? userCacheFolder() / "bitpress" : chosen;
}

fs::path dataFolder()
{
    const fs::path chosen = fromEnvironment("BITPRESS_DATA");
    return chosen.empty() ? userFolder("XDG_DATA_HOME", ".local/share") / "bitpress" : chosen;
}

fs::path hubCacheFolder()
{
    if (fs::path chosen = fromEnvironment("HF_HUB_CACHE"); !chosen.empty()) {
        return chosen;
    }
    const fs::path home = fromEnvironment("HF_HOME");
    return (home.empty() ? userCacheFolder() / "huggingface" : home) / "hub";
}

void choosePython(const fs::path& python)
{
    const std::scoped_lock lock(pythonMutex);
    pythonChoice = python;
}

fs::path chosenPython()
{
    const std::scoped_lock lock(pythonMutex);
    return pythonChoice.empty() ? defaultPython() : pythonChoice;
}

fs::path defaultPython()
{
    if (fs::path chosen = fromEnvironment("BITPRESS_PYTHON"); !chosen.empty()) {
        return chosen;
    }
    return fs::exists(BITPRESS_BUILT_WITH_PYTHON) ? BITPRESS_BUILT_WITH_PYTHON : "python3";
}

} // namespace bitpress
