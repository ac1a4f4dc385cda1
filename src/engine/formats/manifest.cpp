#include "engine/formats/manifest.h"

#include "engine/core/files.h"
#include "engine/core/installation.h"
#include "engine/formats/containment.h"
#include "engine/formats/json_fields.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr int formatVersion = 1;
constexpr const char* versionKey = "bitpress_format_version";

} // namespace

bool Manifest::existsIn(const fs::path& folder)
{
    std::error_code ignored;
    return fs::is_regular_file(folder / bundle::manifestFile, ignored);
}

std::optional<Manifest::Digests> Manifest::ownFilesIn(const fs::path& folder)
{
    const fs::path file = folder / bundle::manifestFile;
    const Json json = existsIn(folder) ? jsonObjectIn(file) : Json();
    if (!json.contains(versionKey)) {
        return std::nullopt;
    }
    requireFormatVersion(json, versionKey, formatVersion, file.string());
    const Json listed = json.value("sha256", Json());
    if (!listed.is_object() || !std::ranges::all_of(listed, &Json::is_string)) {
        return std::nullopt;
    }
    for (const auto& [name, digest] : listed.items()) {
        memberOf(folder, name);
    }
    return listed.get<Digests>();
}

Manifest Manifest::readFrom(const fs::path& folder)
{
    requireExists(folder);
    if (!existsIn(folder)) {
        throw inputError(
            msg("%1 is not a bundle: it has no %2.").with(folder, bundle::manifestFile),
            msg("Give the folder that an export wrote."));
    }
    requireFilesContained(folder);
    const fs::path file = folder / bundle::manifestFile;
    const Json json = readJsonFile(file);
    requireFormatVersion(json, versionKey, formatVersion, file.string());
    Manifest manifest{.isForeign = !json.contains(versionKey)};
    try {
        manifest.modelFile = json.at("model_file");
        manifest.artifactFormat = json.value("artifact_format", "torch_export_pt2");
        manifest.inputKeys = json.at("input_keys");
        manifest.outputKeys = json.at("output_keys");
        manifest.source = json.at("training_checkpoint_path");
        if (!manifest.isForeign) {
            manifest.torchVersion = json.at("torch_version");
            manifest.workflow = json.at("quantization_workflow");
            manifest.reduceRange = json.at("reduce_range");
            manifest.digests = json.at("sha256");
        }
    } catch (const Json::exception& error) {
        throw inputError(msg("%1 lacks a value, or has one of the wrong type.").with(file),
                         msg("Export the bundle again."), error.what());
    }
    memberOf(folder, manifest.modelFile);
    for (const auto& [name, digest] : manifest.digests) {
        memberOf(folder, name);
    }
    return manifest;
}

void Manifest::writeTo(const fs::path& folder, const Json& extras) const
{
    Json json{{versionKey, formatVersion},
              {"bitpress_version", productVersion()},
              {"model_file", modelFile},
              {"model_files", modelFiles},
              {"artifact_format", artifactFormat},
              {"deployment_backend", runtime},
              {"input_keys", inputKeys},
              {"output_keys", outputKeys},
              {"torch_version", torchVersion},

              {"training_checkpoint_path", source},
              {"quantization_workflow", workflow},

              {"reduce_range", reduceRange},
              {"sha256", digests}};
    json.update(extras);
    writeFile(folder / bundle::manifestFile, prettyJson(json));
}

} // namespace bitpress
