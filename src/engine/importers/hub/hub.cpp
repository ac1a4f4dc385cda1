#include "engine/importers/hub/hub.h"

#include "engine/checkpoint/capture.h"
#include "engine/checkpoint/hub_folder.h"
#include "engine/formats/containment.h"

namespace bitpress {
namespace {

std::vector<fs::path> checkedFilesOf(const fs::path& folder, const Job& job)
{
    // Read before Python does, to diagnose a Git LFS pointer, a truncated file or a pickle.
    const WeightsFile weights = readWeights(requireWeightsIn(folder), job);
    warnOfNamedCode(weights, job);
    std::vector<fs::path> files = weights.files;
    std::ranges::copy(smallFilesOf(folder), std::back_inserter(files));
    return files;
}

/// The folder of the model that an adapter was trained on, which it names as PEFT's loader would.
fs::path baseOf(const fs::path& adapter, const Job& job)
{
    const fs::path file = memberOf(adapter, "adapter_config.json");
    const Json settings = readJsonFile(file);
    const auto textOf = [&](const char* key) {
        return settings.contains(key) && settings[key].is_string()
                   ? settings[key].get<std::string>()
                   : "";
    };
    const std::string name = textOf("base_model_name_or_path");
    const std::string revision = textOf("revision");
    std::error_code ignored;
    const bool isOnHub = !fs::is_directory(name, ignored) && !name.empty() && name[0] != '/' &&
                         name[0] != '.' && std::ranges::count(name, '/') <= 1;
    fs::path base =
        isOnHub
            ? locateSource("hf:" + name + (revision.empty() ? "" : "@" + revision), job).location
            : fs::path(name);
    if (name.empty() || identifyCheckpoint(base) != CheckpointKind::HuggingFaceFolder ||
        isAdapter(base)) {
        throw inputError(
            msg("%1 names \"%2\" as the adapter's base, and that is no Hugging Face model.")
                .with(file, name),
            msg("Set \"base_model_name_or_path\" to the base model's folder or hub name."));
    }
    job.note(msg("The adapter is merged into its base, %1.")
                 .with(isOnHub ? fs::path(name) : base.filename()));
    return fs::absolute(base);
}

class HubImporter : public Importer {
public:
    HubImporter() : Importer({"hub"}) {}

    bool opens(const Source& source, const OpenOptions& options) const override
    {
        return options.architecture.empty() && (source.kind == CheckpointKind::TimmFolder ||
                                                source.kind == CheckpointKind::HuggingFaceFolder);
    }

    Capture import(const Source& source, const OpenOptions& options, const Job& job) const override
    {
        const fs::path& folder = source.location;
        CaptureRequest request{"timm", {{"folder", folder.string()}}, checkedFilesOf(folder, job)};
        if (isAdapter(folder)) {
            const fs::path base = baseOf(folder, job);
            requireConsentToCode(base, options.trustCode);
            std::ranges::copy(checkedFilesOf(base, job), std::back_inserter(request.files));
            request.arguments["base"] = base.string();
        }
        if (source.kind == CheckpointKind::HuggingFaceFolder) {
            requireConsentToCode(folder, options.trustCode);
            request.library = "transformers";
            request.arguments["trust_code"] = options.trustCode;
            request.runsUsersCode = options.trustCode;
        }
        return capture(request, job);
    }
};

} // namespace

const Importer* hubImporter()
{
    static const HubImporter instance;
    return &instance;
}

} // namespace bitpress
