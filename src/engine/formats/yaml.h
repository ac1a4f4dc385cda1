#pragma once

#include "engine/core/json.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace bitpress {

/// Builds no objects, whatever the tags. A repeated key is an error.
Json readYamlFile(const std::filesystem::path& path);

std::string yamlText(const Json& json);

/// Maps a key and its scalar value to the new value; nullopt writes null.
using YamlEdit =
    std::function<std::optional<std::string>(const std::string& key, const std::string& value)>;
/// The file's text with `edit` applied to each scalar. Key order is kept, and comments are dropped.
std::string editedYaml(const std::filesystem::path& path, const YamlEdit& edit);

} // namespace bitpress
