#pragma once

// Users' text stays text, wherever it is written.

#include <string>
#include <string_view>

namespace bitpress {

/// For HTML or XML, between tags or in a quoted attribute. Control characters and bytes that are
/// not UTF-8 become U+FFFD.
std::string escapedMarkup(std::string_view text);

/// With an apostrophe in front if a spreadsheet would take it for a formula.
std::string inertInSpreadsheet(const std::string& text);

/// "data:image/png;base64,…"
std::string dataAddress(const std::string& mediaType, std::string_view bytes);

} // namespace bitpress
