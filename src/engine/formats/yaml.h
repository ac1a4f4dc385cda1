#pragma once

#include "engine/core/json.h"

#include <filesystem>

namespace bitpress {

/// Takes any common encoding, and builds no objects whatever the tags. A repeated key is an error.
Json readYamlFile(const std::filesystem::path& path);

std::string yamlText(const Json& json);

} // namespace bitpress
