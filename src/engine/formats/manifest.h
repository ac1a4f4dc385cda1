#pragma once

#include "engine/core/json.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// The fixed names inside a bundle.
namespace bundle {
constexpr const char* manifestFile = "compression_metadata.json";
constexpr const char* configurationFile = "quantization_config.yaml";
constexpr const char* recipeFile = "recipe.json";
constexpr const char* cardFile = "model_card.json";
constexpr const char* probeFile = "probe.npz";
constexpr const char* reportFile = "report.json";
constexpr const char* readableReportFile = "report.txt";
constexpr const char* exampleFile = "load_example.py";
} // namespace bundle

/// A bundle's compression_metadata.json.
struct Manifest {
    /// SHA-256 digests, keyed by path within the bundle.
    using Digests = std::map<std::string, std::string>;

    std::string modelFile;
    /// `modelFile`, and the encoder's file if there is one. Not read back.
    std::vector<std::string> modelFiles;
    /// This and `runtime` are the backend's names; see `BackendInfo`.
    std::string artifactFormat;
    std::string runtime;
    std::vector<std::string> inputKeys;
    std::vector<std::string> outputKeys;
    std::string torchVersion;
    /// The name of the file, folder or hub model that was compressed.
    std::string source;
    std::string workflow;
    bool reduceRange = true;
    /// True if another tool wrote the bundle, which then has no digests, report, card or probe.
    bool isForeign = false;
    /// Covers every file of the bundle except the manifest.
    Digests digests;

    static bool existsIn(const std::filesystem::path& folder);
    /// The files that the folder's manifest lists; nullopt unless Bitpress wrote that manifest.
    static std::optional<Digests> ownFilesIn(const std::filesystem::path& folder);
    static Manifest readFrom(const std::filesystem::path& folder);
    /// `extras` are additional keys for other tools' loaders; they are not read back.
    void writeTo(const std::filesystem::path& folder, const Json& extras) const;
};

} // namespace bitpress
