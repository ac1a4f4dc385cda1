#include "engine/checkpoint/capture.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/python/bridge.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

constexpr const char* captureFile = "model.pt2";
constexpr const char* digestFile = "model.sha256";

std::string contentKey(const fs::path& folder, const Job& job)
{
    std::string content = Bridge::sourceDigest() + "\n" + defaultPython().string();
    for (const fs::path& file : modelFilesIn(folder)) {
        content += "\n" + file.filename().string() + " " + sha256OfFile(file, job);
    }
    return sha256(content).substr(0, 32);
}

bool isIntact(const fs::path& entry, const Job& job)
{
    return fs::exists(entry / captureFile) && fs::exists(entry / digestFile) &&
           readFile(entry / digestFile) == sha256OfFile(entry / captureFile, job);
}

} // namespace

fs::path fetchFromHub(const std::string& name, const Job& job)
{
    job.begin(msg("Fetching %1").with(name));
    const Json result = Bridge().call("fetch", {{"name", name}}, job);
    if (result.at("offline").get<bool>()) {
        job.note(msg("The hub cannot be reached, so the copy of %1 on this machine is used.")
                     .with(name));
    }
    return result.at("folder").get<std::string>();
}

fs::path captureFolder(const fs::path& folder, CheckpointKind kind, const Job& job)
{
    job.begin(msg("Looking for an earlier capture"));
    const fs::path entry = cacheFolder() / "captures" / contentKey(folder, job);
    if (!isIntact(entry, job)) {
        job.begin(msg("Capturing the model's graph in Python"));
        ScratchFolder scratch(entry.parent_path());
        Bridge().call("capture",
                      {{"library", kind == CheckpointKind::TimmFolder ? "timm" : "transformers"},
                       {"folder", fs::absolute(folder).string()},
                       {"output", (scratch.path() / captureFile).string()}},
                      job);
        writeFile(scratch.path() / digestFile, sha256OfFile(scratch.path() / captureFile, job));
        if (!isIntact(entry, job)) { // another instance may have been quicker
            scratch.publishAs(entry);
        }
    }
    return entry / captureFile;
}

} // namespace bitpress
