#include "engine/python/optional_runtimes.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

fs::path environmentOf(const OptionalRuntime& runtime)
{
    return fs::absolute(dataFolder()) / runtime.id;
}

/// Marks a finished installation, since a virtual environment cannot be built and then renamed.
fs::path readyMarkOf(const OptionalRuntime& runtime)
{
    return environmentOf(runtime) / "ready";
}

} // namespace

bool OptionalRuntime::isInstalled() const
{
    return fs::exists(readyMarkOf(*this)) && fs::exists(environmentOf(*this) / "bin" / "python");
}

fs::path OptionalRuntime::install(const Job& job) const
{
    fs::path folder = environmentOf(*this);
    fs::create_directories(folder.parent_path());
    const FolderLock lock(folder.parent_path());
    if (lock.isHeldByAnother()) {
        throw workError(msg("Another Bitpress is installing a runtime."),
                        msg("Wait for it to finish."));
    }
    if (isInstalled()) {
        job.note(msg("%1 is installed already.").with(title));
        return folder;
    }
    try {
        Bridge(defaultPython())
            .call("install",
                  {{"folder", folder.string()}, {"packages", packages}, {"programs", programs}},
                  job);
        writeFile(readyMarkOf(*this), prettyJson(packages));
    } catch (...) {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
        throw;
    }
    return folder;
}

std::shared_ptr<Bridge> OptionalRuntime::bridge(const Job& job) const
{
    thread_local std::map<std::string, std::weak_ptr<Bridge>> held;
    std::shared_ptr<Bridge> found = held[id].lock();
    if (found) {
        return found;
    }
    found = std::make_shared<Bridge>();
    if (!found->call("has_runtime", {{"name", id}}, job).get<bool>()) {
        if (!isInstalled()) {
            throw workError(
                msg("A %1 file needs %2, which is not installed.").with(extension, title),
                msg("Run \"bitpress-cli install-%1\", which takes %2 GB, or install it where you "
                    "choose the Python%s.")
                    .with(id, formatFixed(gigabytes, 1))
                    .pointingTo("python"));
        }
        found = std::make_shared<Bridge>(environmentOf(*this));
    }
    held[id] = found;
    return found;
}

const OptionalRuntime& OptionalRuntime::executorch()
{
    // Pinned to the versions on robots, whose runtimes may not load a newer release's files.
    static const OptionalRuntime runtime{"executorch",
                                         "ExecuTorch",
                                         ".pte",
                                         6,
                                         {"executorch==1.3.1", "torch==2.12.*", "torchao==0.17.*"}};
    return runtime;
}

const OptionalRuntime& OptionalRuntime::openVino()
{
    // Its only other dependency sends usage statistics.
    static const OptionalRuntime runtime{"openvino",
                                         "OpenVINO",
                                         ".xml",
                                         0.3,
                                         {"--no-deps", "openvino==2026.5.1", "numpy", "packaging"}};
    return runtime;
}

const OptionalRuntime& OptionalRuntime::llamaCpp()
{
    // py-rattler installs conda packages on a machine that has no conda.
    static const OptionalRuntime runtime{"llama-cpp",
                                         "llama.cpp",
                                         ".gguf",
                                         1.1,
                                         {"numpy", "py-rattler==0.30.*"},
                                         {"llama.cpp ==9222 cpu*"}};
    return runtime;
}

std::vector<const OptionalRuntime*> OptionalRuntime::all()
{
    return {&executorch(), &openVino(), &llamaCpp()};
}

} // namespace bitpress
