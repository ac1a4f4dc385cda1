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

    /// Empty beyond the row's end.
    std::string cell(size_t column) const { return column < cells.size() ? cells[column] : ""; }
};

/// UTF-8 with Unix line ends, from any line ends. An empty `encoding` is UTF-8.
std::string readTextFile(const std::filesystem::path& path, const std::string& encoding);

/// The rows of a CSV or TSV file as spreadsheets and people save it: with any line ends, separated
/// by commas, semicolons, tabs or bars. Rows without content are left out. Which row is the header
/// is for the caller to say.
std::vector<TableRow> readTable(const std::filesystem::path& path, const std::string& encoding);

/// A finite number with this decimal mark, '.' or ','. The other may separate groups of three
/// digits, as may a space or an apostrophe.
std::optional<double> parseNumber(std::string_view text, char decimalMark);
/// With either mark.
bool looksNumeric(std::string_view text);

/// "7", "7,0" and "7.0e+00" are 7. Nothing for anything else, "7.000" too, which may be 7000.
std::optional<int64_t> parseWholeNumber(std::string_view text);

} // namespace bitpress
