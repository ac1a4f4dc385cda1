#include "engine/checkpoint/capture.h"

#include "engine/core/digest.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/weights/safetensors.h"
#include "engine/python/bridge.h"
#include "engine/python/wording.h"

#include <nlohmann/json.hpp>

#include <set>

namespace bitpress {
namespace {

constexpr const char* captureFile = "model.pt2";
constexpr const char* noticesFile = "notices.json";
constexpr const char* digestFile = "files.sha256";

std::string keyOf(const CaptureRequest& request, const Job& job)
{
    Json settings = request.arguments;
    settings.erase("folder"); // moving the folder must not change the key
    std::string content = Bridge::sourceDigest() + "\n" + chosenPython().string() + "\n" +
                          prettyJson(settings) + (request.weights ? request.weights->name : "");
    for (const fs::path& file : request.files) {
        content += "\n" + (request.weights ? "" : file.filename().string()) + " " +
                   sha256OfFile(file, job);
    }
    return sha256(content).substr(0, 32);
}

std::string digestsIn(const fs::path& folder, const Job& job)
{
    std::string digests;
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        if (entry.path().filename() != digestFile) {
            digests +=
                entry.path().filename().string() + " " +
                (entry.is_directory() ? digestsIn(entry, job) : sha256OfFile(entry, job) + "\n");
        }
    }
    return digests;
}

bool isIntact(const fs::path& entry, const Job& job)
{
    try {
        return fs::is_regular_file(entry / captureFile) &&
               fs::is_regular_file(entry / noticesFile) &&
               readFile(entry / digestFile) == digestsIn(entry, job);
    } catch (const std::exception&) { // an unreadable entry counts as damaged
        job.checkStop();
        return false;
    }
}

void runCapture(CaptureRequest request, const fs::path& folder, const Job& job)
{
    Bridge bridge;
    const ScratchFolder handOver(folder.parent_path());
    if (request.weights) {
        job.begin(msg("Reading the weights"));
        const fs::path file = handOver.path() / "weights.safetensors";
        writeSafetensors(file, request.weights->tensors, job);
        request.arguments["weights"] = file.string();
    }
    job.begin(msg("Starting Python"));
    try {
        const Json notices = bridge.call("capture",
                                         {{"library", request.library},
                                          {"arguments", request.arguments},
                                          {"runs_users_code", request.runsUsersCode},
                                          {"output", (folder / captureFile).string()}},
                                         job);
        writeFile(folder / noticesFile, prettyJson(notices));
    } catch (const Error&) {
        job.checkStop();
        requireRoomIn(folder); // PyTorch's writer fails on a full disk without saying so
        throw;
    }
}

bool isReadable(const fs::path& file, const Job& job)
{
    try {
        readPt2(file, job);
        return true;
    } catch (const Error&) {
        job.checkStop();
        return false;
    }
}

fs::path cachedCapture(const CaptureRequest& request, const fs::path& captures, const Job& job)
{
    job.begin(msg("Looking for an earlier capture"));
    fs::path entry = captures / keyOf(request, job);
    const bool isKnown = fs::exists(entry);
    if (isKnown && isIntact(entry, job)) {
        return entry;
    }
    if (isKnown) {
        job.note(msg("The capture in the cache, %1, is damaged, so it is made again.").with(entry));
    }
    ScratchFolder scratch(captures);
    runCapture(request, scratch.path(), job);
    writeFile(scratch.path() / digestFile, digestsIn(scratch.path(), job));
    // If another process published an intact entry first, keep it: it may be in use.
    if (!scratch.publishAs(entry) && !isIntact(entry, job)) {
        scratch.publishOver(entry);
    }
    return entry;
}

} // namespace

Capture capture(const CaptureRequest& request, const Job& job)
{
    const fs::path captures = fs::absolute(cacheFolder()) / "captures";
    const auto temporary =
        request.isRepeatable ? nullptr : std::make_shared<const ScratchFolder>(captures);
    if (temporary) {
        runCapture(request, temporary->path(), job);
    }
    if (temporary && request.arguments.value("finds_free_axes", false) &&
        !isReadable(temporary->path() / captureFile, job)) {
        CaptureRequest plainer = request; // free sizes may bring guards that cannot be parsed
        plainer.arguments["finds_free_axes"] = false;
        return capture(plainer, job);
    }
    const fs::path folder = temporary ? temporary->path() : cachedCapture(request, captures, job);
    for (const Json& stored : readJsonFile(folder / noticesFile)) {
        job.tell(noticeFromPython(stored));
    }
    return {folder / captureFile, temporary};
}

} // namespace bitpress
