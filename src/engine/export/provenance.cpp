#include "engine/export/provenance.h"

#include "engine/core/digest.h"
#include "engine/formats/weights/weights_file.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

/// The hub's cache has each commit in models--OWNER--NAME/snapshots/COMMIT.
std::string revisionOf(const fs::path& folder)
{
    const fs::path snapshots = folder.parent_path();
    const bool isSnapshot = snapshots.filename() == "snapshots" &&
                            snapshots.parent_path().filename().string().starts_with("models--");
    return isSnapshot ? folder.filename().string() : "";
}

std::vector<fs::path> filesOf(const Checkpoint& checkpoint, const Job& job)
{
    const Source& source = checkpoint.source;
    std::vector<fs::path> files = source.factory || source.kind == CheckpointKind::ExportedProgram
                                      ? std::vector{source.location}
                                      : readWeights(source.weightsFile(), job).files;
    if (const std::optional<Factory> code = Factory::parse(checkpoint.options.architecture)) {
        files.push_back(code->file);
    }
    return files;
}

} // namespace

Provenance Provenance::of(const Checkpoint& checkpoint, const Samples& calibration,
                          const Samples& judged, const Job& job)
{
    Provenance provenance{.revision = revisionOf(checkpoint.source.location),
                          .calibration = SampleDigest{calibration.size(), calibration.digest(job)},
                          .judged = SampleDigest{judged.size(), judged.digest(job)}};
    // The source files may have been deleted since the model was opened.
    if (provenance.revision.empty() && fs::exists(checkpoint.source.location)) {
        for (const fs::path& file : filesOf(checkpoint, job)) {
            provenance.sourceDigests[file.filename().string()] = sha256OfFile(file, job);
        }
    }
    return provenance;
}

Provenance Provenance::fromJson(const Json& json)
{
    const auto samples = [&](const char* key) {
        const Json& entry = json.at(key);
        return entry.is_null() ? SampleDigest{}
                               : SampleDigest{wholeNumberOf(entry.at("count")), entry.at("sha256")};
    };
    const Json& revision = json.at("revision");
    return {revision.is_null() ? "" : revision.get<std::string>(), json.at("source_sha256"),
            samples("calibration_samples"), samples("judged_samples")};
}

Json Provenance::toJson() const
{
    const auto samples = [](const SampleDigest& digest) {
        return digest.count == 0 ? Json()
                                 : Json{{"count", digest.count}, {"sha256", digest.sha256}};
    };
    return {{"revision", revision.empty() ? Json() : Json(revision)},
            {"source_sha256", sourceDigests},
            {"calibration_samples", samples(calibration)},
            {"judged_samples", samples(judged)}};
}

std::string publicNameOf(const std::string& source)
{
    return source.starts_with("hf:") ? source : fs::path(source).filename().string();
}

} // namespace bitpress
