#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <string>

namespace bitpress {

using Json = nlohmann::json;

/// Reads JSON that a person may have typed: any common encoding, comments allowed. A repeated
/// key is an error, since one of its values would be dropped silently.
Json readJsonFile(const std::filesystem::path& path);
/// The same for UTF-8 text, which `where` names in errors.
Json parseJson(const std::string& text, const std::string& where);

/// Indented, with a final line end. Bytes that are not UTF-8 are replaced rather than refused.
std::string prettyJson(const Json& json);

} // namespace bitpress
