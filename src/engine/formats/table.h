#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitpress {

struct TableRow {
    int line = 0; ///< where the row starts in the file, from 1
    /// Trimmed; empty cells at the end are dropped.
    std::vector<std::string> cells;

    /// The cell's text; empty for a column beyond the row's end.
    std::string cell(size_t column) const { return column < cells.size() ? cells[column] : ""; }
};

/// Reads a file as UTF-8 with line ends normalized to "\n". An empty `encoding` means UTF-8.
std::string readTextFile(const std::filesystem::path& path, const std::string& encoding);

/// Reads a CSV or TSV file with any line ends, detecting the separator: comma, semicolon, tab or
/// bar. Empty rows are dropped. The caller decides which row is the header.
std::vector<TableRow> readTable(const std::filesystem::path& path, const std::string& encoding);

/// Parses a finite number with this decimal mark, '.' or ','. The other mark, a space or an
/// apostrophe may separate thousands.
std::optional<double> parseNumber(std::string_view text, char decimalMark);
/// Whether the text parses as a number with either decimal mark.
bool looksNumeric(std::string_view text);

/// Parses "7", "7,0" or "7.0e+00" as 7. Nullopt for non-integers and "7.000", which may be 7000.
std::optional<int64_t> parseWholeNumber(std::string_view text);

} // namespace bitpress
