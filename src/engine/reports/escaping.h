#pragma once

// Escapes user text, so that no report interprets it as markup or as a formula.

#include <string>
#include <string_view>

namespace bitpress {

/// For HTML or XML, between tags or in a quoted attribute. Control characters and bytes that are
/// not UTF-8 become U+FFFD.
std::string escapedMarkup(std::string_view text);

/// Prefixes an apostrophe if a spreadsheet would take the text for a formula.
std::string inertInSpreadsheet(const std::string& text);

/// A data URL, such as "data:image/png;base64,…".
std::string dataAddress(const std::string& mediaType, std::string_view bytes);

} // namespace bitpress
