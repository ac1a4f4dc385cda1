#include "engine/core/installation.h"

#include "engine/core/files.h"

#include <cstdlib>
#include <mutex>

#include <dlfcn.h>
#include <link.h>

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

/// Path of the binary that holds the engine: the executable, or libbitpress if linked as a library.
fs::path engineFile()
{
    Dl_info info{};
    link_map* module = nullptr;
    dladdr1(reinterpret_cast<void*>(&engineFile), &info, reinterpret_cast<void**>(&module),
            RTLD_DL_LINKMAP);
    const bool isLibrary = module != nullptr && *module->l_name != '\0';
    return isLibrary ? fs::canonical(module->l_name) : fs::read_symlink("/proc/self/exe");
}

fs::path installationPrefix()
{
    static const fs::path prefix = engineFile().parent_path().parent_path();
    return prefix;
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

fs::path bundledPython()
{
    return installationPrefix() / "lib" / "bitpress" / "runtime" / "bin" / "python";
}

fs::path defaultPython()
{
    if (fs::path chosen = fromEnvironment("BITPRESS_PYTHON"); !chosen.empty()) {
        return chosen;
    }
    for (const fs::path& python : {bundledPython(), fs::path(BITPRESS_BUILT_WITH_PYTHON)}) {
        if (std::error_code unreadable; fs::exists(python, unreadable)) {
            return python;
        }
    }
    return "python3";
}

} // namespace bitpress
