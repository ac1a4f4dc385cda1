#pragma once

#include "engine/core/message.h"
#include "engine/formats/table.h"

namespace bitpress {

/// Rows with named columns, from a table or from JSON.
struct Records {
    std::filesystem::path path;
    /// "1", "2", … if the file has no header.
    std::vector<std::string> columns;
    bool hasHeader = false;
    /// Without titles, the header and its repeats. A JSON list is kept as its JSON text.
    std::vector<TableRow> rows;

    /// Finds the header among the first rows: the one with one of `knownTitles`, else one that
    /// differs in kind from the rows below it.
    static Records fromTable(const std::filesystem::path& path, std::vector<TableRow> rows,
                             const std::vector<std::string>& knownTitles);
    /// An object or a string on each line, or one list of them.
    static Records fromJson(const std::filesystem::path& path, const std::string& encoding);

    /// The first of `titles` that is there, whatever the letter case, spaces and punctuation.
    std::optional<size_t> columnTitled(const std::vector<std::string>& titles) const;
    /// The column that the user named or numbered; nothing for "none". Throws if there is none
    /// such.
    std::optional<size_t> chosenColumn(const std::string& choice) const;
    /// Empty for nothing.
    std::string titleOf(std::optional<size_t> column) const;
    /// "FILE, line 7"
    Message placeOf(const TableRow& row) const;
};

/// The usual titles of a column of labels, the likeliest first.
const std::vector<std::string>& labelTitles();

} // namespace bitpress
