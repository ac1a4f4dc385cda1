#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace bitpress {

using Json = nlohmann::json;

/// Reads JSON that a person may have typed: comments and a byte-order mark are allowed. A repeated
/// key is an error, since one of its values would be dropped silently.
Json readJsonFile(const std::filesystem::path& path);
/// The same for UTF-8 text, which `where` names in errors.
Json parseJson(const std::string& text, const std::string& where);

/// For JSON that a program wrote. Throws Json::exception if it is not valid.
Json parseStoredJson(std::string_view text, const std::string& where);
/// The object in a file; null if there is none, for whatever reason.
Json jsonObjectIn(const std::filesystem::path& file);

/// Throws if the text is too long or too deeply nested to be parsed, copied and printed safely.
/// Faults of syntax are left to the parser.
void requireModestJson(std::string_view text, const std::string& where);

/// nlohmann's own conversion casts any real, however large. This throws std::out_of_range for a
/// number that is not whole or does not fit, and Json::exception for anything else.
int64_t wholeNumberOf(const Json& json);

/// Indented, with a final line end. Bytes that are not UTF-8 are replaced rather than refused.
std::string prettyJson(const Json& json);

} // namespace bitpress
