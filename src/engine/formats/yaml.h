#pragma once

#include "engine/core/json.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace bitpress {

/// Builds no objects, whatever the tags. A repeated key is an error.
Json readYamlFile(const std::filesystem::path& path);

std::string yamlText(const Json& json);

/// The new text of a value under a key; nothing for null.
using YamlEdit =
    std::function<std::optional<std::string>(const std::string& key, const std::string& value)>;
/// The file with its keys in their order and without its comments.
std::string editedYaml(const std::filesystem::path& path, const YamlEdit& edit);

} // namespace bitpress
