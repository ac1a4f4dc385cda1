#include "engine/checkpoint/capture.h"

#include "engine/checkpoint/architectures.h"
#include "engine/checkpoint/versatil_run.h"
#include "engine/core/digest.h"
#include "engine/core/text.h"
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

/// Configurations, vocabularies and code; subfolders only as sentence-transformers numbers them.
void addSmallFiles(const fs::path& folder, std::vector<fs::path>& files, bool inStep = false)
{
    static const std::set<std::string> endings{".json", ".txt", ".model", ".py"};
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        if (!entry.is_directory() && (inStep || endings.contains(extensionOf(entry)))) {
            files.push_back(entry);
        } else if (!inStep && std::isdigit(entry.path().filename().string().front()) != 0) {
            addSmallFiles(entry, files, true);
        }
    }
}

void requireConsentToCode(const fs::path& folder, bool trusted)
{
    std::set<std::string> named;
    for (const char* name : {"config.json", "tokenizer_config.json", "preprocessor_config.json"}) {
        const Json config = fs::exists(folder / name) ? readJsonFile(folder / name) : Json();
        for (const Json& reference :
             config.contains("auto_map") ? config["auto_map"].flatten() : Json()) {
            if (reference.is_string()) {
                named.insert(reference.get<std::string>());
            }
        }
    }
    if (!named.empty() && !trusted) {
        throw Error(Error::Kind::NeedsConsent,
                    msg("%1 brings Python code of its own, which would run with your rights: %2.")
                        .with(folder, joinSome({named.begin(), named.end()})),
                    msg("Read the code, and go on only if you trust it (--trust-code)."));
    }
}

Request folderRequest(const Source& source, const OpenOptions& options, const Job& job)
{
    const fs::path& folder = source.location;
    // Read here first, where a pointer, a cut-off file or a pickle can be named as what it is.
    const WeightsFile weights = readWeights(requireWeightsIn(folder), job);
    warnOfNamedCode(weights, job);
    Request request{"timm", {{"folder", folder.string()}}, weights.files};
    addSmallFiles(folder, request.files);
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
    request.files.push_back(folder / versatilConfigFile);
    if (fs::is_directory(folder / "tokenizer")) {
        const fs::recursive_directory_iterator entries(folder / "tokenizer");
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
                entry.is_directory() ? digestsIn(entry, job) : sha256OfFile(entry, job) + "\n";
        }
    }
    return digests;
}

bool isIntact(const fs::path& entry, const Job& job)
{
    return fs::exists(entry / digestFile) && readFile(entry / digestFile) == digestsIn(entry, job);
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
    const Json notices = bridge.call("capture",
                                     {{"library", request.library},
                                      {"arguments", request.arguments},
                                      {"output", (folder / captureFile).string()}},
                                     job);
    writeFile(folder / noticesFile, prettyJson(notices));
    writeFile(folder / digestFile, digestsIn(folder, job));
}

} // namespace

fs::path capture(const Source& source, const OpenOptions& options, const Job& job)
{
    const Request request = requestFor(source, options, job);
    job.begin(msg("Looking for an earlier capture"));
    const fs::path entry = fs::absolute(cacheFolder()) / "captures" / keyOf(request, job);
    // A factory may import or read anything, so nothing can tell whether it would build the same.
    const auto isUsable = [&] { return request.library != "factory" && isIntact(entry, job); };
    if (!isUsable()) {
        ScratchFolder scratch(entry.parent_path());
        runCapture(request, scratch.path(), job);
        if (!isUsable()) { // another instance may have been quicker
            scratch.publishAs(entry);
        }
    }
    for (const Json& stored : readJsonFile(entry / noticesFile)) {
        job.tell(noticeFromPython(stored));
    }
    return entry / captureFile;
}

} // namespace bitpress
