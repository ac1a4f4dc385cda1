#include "engine/python/executorch.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/scratch_folder.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

// Pinned to the versions deployed on robots, whose runtimes may not load a newer release's files.
const std::vector<std::string> packages{"executorch==1.3.1", "torch==2.12.*", "torchao==0.17.*"};

fs::path environment()
{
    return fs::absolute(dataFolder()) / "executorch";
}

/// Marks a finished installation, since a virtual environment cannot be built and then renamed.
fs::path readyMark()
{
    return environment() / "ready";
}

} // namespace

bool executorchIsInstalled()
{
    return fs::exists(readyMark()) && fs::exists(environment() / "bin" / "python");
}

fs::path installExecutorch(const Job& job)
{
    fs::create_directories(environment().parent_path());
    const FolderLock lock(environment().parent_path());
    if (lock.isHeldByAnother()) {
        throw workError(msg("Another Bitpress is installing ExecuTorch."),
                        msg("Wait for it to finish."));
    }
    if (executorchIsInstalled()) {
        job.note(msg("ExecuTorch is installed already."));
        return environment();
    }
    try {
        Bridge(defaultPython())
            .call("install", {{"folder", environment().string()}, {"packages", packages}}, job);
        writeFile(readyMark(), prettyJson(packages));
    } catch (...) {
        std::error_code ignored;
        fs::remove_all(environment(), ignored);
        throw;
    }
    return environment();
}

std::shared_ptr<Bridge> executorchBridge(const Job& job)
{
    thread_local std::weak_ptr<Bridge> held;
    std::shared_ptr<Bridge> bridge = held.lock();
    if (bridge) {
        return bridge;
    }
    bridge = std::make_shared<Bridge>();
    if (!bridge->call("has_package", {{"name", "executorch"}}, job).get<bool>()) {
        if (!executorchIsInstalled()) {
            throw workError(msg("A .pte file needs ExecuTorch, which is not installed."),
                            msg("Run \"bitpress-cli install-executorch\", or install it under File "
                                "> Python Interpreter. It takes about 6 GB."));
        }
        bridge = std::make_shared<Bridge>(environment());
    }
    held = bridge;
    return bridge;
}

} // namespace bitpress
