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
    /// SHA-256 by the path inside the bundle.
    using Digests = std::map<std::string, std::string>;

    std::string modelFile;
    /// See `BackendInfo`.
    std::string artifactFormat;
    std::string runtime;
    std::vector<std::string> inputKeys;
    std::vector<std::string> outputKeys;
    std::string torchVersion;
    /// The name of the file, folder or hub model that was compressed.
    std::string source;
    std::string workflow;
    bool reduceRange = true;
    /// Another tool wrote it, so the bundle has no digests, report, card or probe.
    bool isForeign = false;
    /// Of every other file.
    Digests digests;

    static bool existsIn(const std::filesystem::path& folder);
    /// Nothing unless Bitpress wrote the folder's manifest.
    static std::optional<Digests> ownFilesIn(const std::filesystem::path& folder);
    static Manifest readFrom(const std::filesystem::path& folder);
    /// `extras` are the keys that other tools' loaders want, which are not read back.
    void writeTo(const std::filesystem::path& folder, const Json& extras) const;
};

} // namespace bitpress
