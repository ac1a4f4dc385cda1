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
/// Like `readJsonFile`, for UTF-8 text; `where` names it in errors.
Json parseJson(const std::string& text, const std::string& where);

/// For JSON that a program wrote. Throws Json::exception if it is not valid.
Json parseStoredJson(std::string_view text, const std::string& where);
/// The file's top-level JSON object; null if the file is missing, invalid or not an object.
Json jsonObjectIn(const std::filesystem::path& file);

/// Throws if the text is too long or too deeply nested to be parsed, copied and printed safely.
/// Does not report syntax errors.
void checkJsonLimits(std::string_view text, const std::string& where);

/// A checked conversion; nlohmann's casts any float, however large. Throws std::out_of_range for a
/// number that is fractional or outside int64, and Json::exception for a non-number.
int64_t wholeNumberOf(const Json& json);

/// Indented JSON with a final newline. Invalid UTF-8 is replaced instead of throwing.
std::string prettyJson(const Json& json);

} // namespace bitpress
