#include "engine/checkpoint/capture.h"

#include "engine/checkpoint/architectures.h"
#include "engine/checkpoint/hub_folder.h"
#include "engine/checkpoint/versatil_run.h"
#include "engine/core/digest.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/formats/containment.h"
#include "engine/formats/damage.h"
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

/// What the bridge is asked to build.
struct Request {
    /// Names the bridge's loader.
    std::string library;
    Json arguments;
    /// With `arguments`, all that decides the result.
    std::vector<fs::path> files;
    std::optional<WeightSet> weights;
};

Request folderRequest(const Source& source, const OpenOptions& options, const Job& job)
{
    const fs::path& folder = source.location;
    // Read here first, where a pointer, a cut-off file or a pickle can be named as what it is.
    const WeightsFile weights = readWeights(requireWeightsIn(folder), job);
    warnOfNamedCode(weights, job);
    Request request{"timm", {{"folder", folder.string()}}, weights.files};
    std::ranges::copy(smallFilesOf(folder), std::back_inserter(request.files));
    if (source.kind == CheckpointKind::HuggingFaceFolder) {
        requireConsentToCode(folder, options.trustCode);
        request.library = "transformers";
        request.arguments["trust_code"] = options.trustCode;
    }
    return request;
}

Request factoryRequest(const Factory& factory, const OpenOptions& options)
{
    return {"factory",
            {{"file", factory.file.string()},
             {"function", factory.function},
             {"weights", nullptr},
             {"allow_unexpected", options.allowUnexpected}}};
}

Request weightsRequest(const Source& source, const OpenOptions& options, const Job& job)
{
    const fs::path& path = source.location;
    const WeightsFile file = readWeights(source.weightsFile(), job);
    warnOfNamedCode(file, job);
    if (options.architecture.empty() && file.format == WeightsFile::Format::TorchScript) {
        throw refusalOfTorchScript(path);
    }
    const WeightSet set = chooseWeightSet(file, options.weights, job);
    if (options.architecture.empty()) {
        throw needsArchitecture(file, set, job);
    }
    const std::optional<Factory> factory = Factory::parse(options.architecture);
    Request request = factory ? factoryRequest(*factory, options)
                              : Request{"architecture",
                                        {{"architecture", options.architecture},
                                         {"allow_unexpected", options.allowUnexpected}}};
    request.files = file.files;
    request.weights = set;
    return request;
}

Request policyRequest(const Source& source, const OpenOptions& options, const Job& job)
{
    const fs::path& folder = source.location;
    const WeightsFile file = readWeights(source.weightsFile(), job);
    requireConsentToRun(folder, options.trustCode);
    Request request{"versatil",
                    {{"folder", folder.string()}},
                    file.files,
                    chooseWeightSet(file, options.weights, job)};
    request.files.push_back(memberOf(folder, versatilConfigFile));
    if (fs::is_directory(folder / "tokenizer")) {
        const fs::recursive_directory_iterator entries(memberOf(folder, "tokenizer"));
        const std::set<fs::path> sorted(begin(entries), end(entries));
        std::ranges::copy_if(sorted, std::back_inserter(request.files),
                             [](const fs::path& path) { return fs::is_regular_file(path); });
    }
    return request;
}

Request requestFor(const Source& source, const OpenOptions& options, const Job& job)
{
    if (source.factory) {
        return factoryRequest(*source.factory, options);
    }
    if (source.kind == CheckpointKind::VersatilRun && options.architecture.empty()) {
        return policyRequest(source, options, job);
    }
    const bool hasConfiguration = source.kind == CheckpointKind::TimmFolder ||
                                  source.kind == CheckpointKind::HuggingFaceFolder;
    return hasConfiguration && options.architecture.empty() ? folderRequest(source, options, job)
                                                            : weightsRequest(source, options, job);
}

std::string keyOf(const Request& request, const Job& job)
{
    Json settings = request.arguments;
    settings.erase("folder"); // a folder may move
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
    } catch (const std::exception&) { // whatever keeps it from being read
        job.checkStop();
        return false;
    }
}

void runCapture(Request request, const fs::path& folder, const Job& job)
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
                                          {"output", (folder / captureFile).string()}},
                                         job);
        writeFile(folder / noticesFile, prettyJson(notices));
    } catch (const Error&) {
        job.checkStop();
        requireRoomIn(folder); // PyTorch's writer fails on a full disk without saying so
        throw;
    }
}

fs::path cachedCapture(const Request& request, const fs::path& captures, const Job& job)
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
    // Another instance may have been quicker, and be reading its own.
    if (!scratch.publishAs(entry) && !isIntact(entry, job)) {
        scratch.publishOver(entry);
    }
    return entry;
}

} // namespace

Capture capture(const Source& source, const OpenOptions& options, const Job& job)
{
    const Request request = requestFor(source, options, job);
    const fs::path captures = fs::absolute(cacheFolder()) / "captures";
    // A factory may import or read anything, so nothing can tell whether it would build the same.
    const auto passing =
        request.library == "factory" ? std::make_shared<const ScratchFolder>(captures) : nullptr;
    if (passing) {
        runCapture(request, passing->path(), job);
    }
    const fs::path folder = passing ? passing->path() : cachedCapture(request, captures, job);
    for (const Json& stored : readJsonFile(folder / noticesFile)) {
        job.tell(noticeFromPython(stored));
    }
    return {folder / captureFile, passing};
}

} // namespace bitpress
