#include "engine/importers/hub/hub.h"

#include "engine/checkpoint/capture.h"
#include "engine/checkpoint/hub_folder.h"

namespace bitpress {
namespace {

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
        // Read before Python does, to diagnose a Git LFS pointer, a truncated file or a pickle.
        const WeightsFile weights = readWeights(requireWeightsIn(folder), job);
        warnOfNamedCode(weights, job);
        CaptureRequest request{"timm", {{"folder", folder.string()}}, weights.files};
        std::ranges::copy(smallFilesOf(folder), std::back_inserter(request.files));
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
