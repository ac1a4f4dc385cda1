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

// These names are the ones that VersatIL's loader knows.
const Choices<ArtifactFormat> storedFormats{{"onnx", ArtifactFormat::Onnx},
                                            {"torch_export_pt2", ArtifactFormat::Pt2},
                                            {"executorch_pte", ArtifactFormat::Pte}};
const Choices<ArtifactFormat> deploymentBackends{{"onnxruntime", ArtifactFormat::Onnx},
                                                 {"torch_inductor", ArtifactFormat::Pt2},
                                                 {"executorch_xnnpack", ArtifactFormat::Pte}};
constexpr const char* inductorBackend =
    "versatil.quantization.pt2e.backends.x86_inductor.X86InductorBackend";

constexpr const char* xnnpackBackend =
    "versatil.quantization.pt2e.backends.xnnpack.XNNPACKPT2EBackend";

} // namespace

const Choices<ArtifactFormat>& artifactFormats()
{
    static const Choices<ArtifactFormat> formats{
        {"onnx", ArtifactFormat::Onnx}, {"pt2", ArtifactFormat::Pt2}, {"pte", ArtifactFormat::Pte}};
    return formats;
}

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
    Manifest manifest{.writtenByVersatil = !json.contains(versionKey)};
    try {
        manifest.modelFile = json.at("model_file");
        manifest.format =
            parseChoice(storedFormats, json.value("artifact_format", "torch_export_pt2"),
                        Message::verbatim(file.string()));
        manifest.inputKeys = json.at("input_keys");
        manifest.outputKeys = json.at("output_keys");
        manifest.source = json.at("training_checkpoint_path");
        if (!manifest.writtenByVersatil) {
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

void Manifest::writeTo(const fs::path& folder) const
{
    Json backend;
    if (format != ArtifactFormat::Onnx && workflow == "pt2e") {
        backend = {{"_target_", forXnnpack ? xnnpackBackend : inductorBackend},
                   {"is_dynamic", isDynamic},
                   {"is_qat", false}};
        backend.update(forXnnpack ? Json{{"is_per_channel", true}}
                                  : Json{{"reduce_range", reduceRange}});
    }
    const Json json{{versionKey, formatVersion},
                    {"bitpress_version", productVersion()},
                    {"model_file", modelFile},
                    {"normalizer_file", normalizerFile.empty() ? Json() : Json(normalizerFile)},
                    {"artifact_format", choiceName(storedFormats, format)},
                    {"deployment_backend", choiceName(deploymentBackends, format)},
                    {"input_keys", inputKeys},
                    {"output_keys", outputKeys},
                    {"torch_version", torchVersion},
                    {"torchao_version", nullptr},
                    {"training_checkpoint_path", source},
                    {"quantization_workflow", workflow},
                    {"denoising_thresholds", denoisingThresholds},
                    {"pt2e_backend", backend},
                    {"reduce_range", reduceRange},
                    {"sha256", digests}};
    writeFile(folder / bundle::manifestFile, prettyJson(json));
}

} // namespace bitpress
