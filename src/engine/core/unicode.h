#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace bitpress {

/// Decodes `bytes` to UTF-8, by their byte-order mark or else as UTF-8. Throws an input error that
/// names `file` and the line of the first invalid byte.
std::string decodeText(std::string_view bytes, const std::filesystem::path& file);
/// For sample files: without a byte-order mark, uses `encoding` (an IANA name; empty is UTF-8).
std::string decodeText(std::string_view bytes, const std::filesystem::path& file,
                       const std::string& encoding);

/// Joins letters and their accents (NFC), which macOS often stores apart.
std::string composed(std::string_view text);
/// A comparison key that ignores letter case and how accents are composed (NFC).
std::string foldCase(std::string_view text);

std::u32string codePointsOf(std::string_view text);
/// Replaces dashes and every kind of white space with a space, and drops other punctuation. The
/// characters in `kept` stay.
std::string withoutPunctuation(std::string_view text, std::string_view kept);

} // namespace bitpress
