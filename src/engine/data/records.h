#pragma once

#include "engine/core/job.h"
#include "engine/formats/table.h"

namespace bitpress {

/// Rows with named columns, from a table or from JSON.
struct Records {
    std::filesystem::path path;
    /// The column titles; "1", "2", … if the file has no header.
    std::vector<std::string> columns;
    bool hasHeader = false;
    /// Data rows only, without title lines or header rows. A JSON list is kept as its JSON text.
    std::vector<TableRow> rows;

    /// Finds the header among the first rows: the one with one of `knownTitles`, else one whose
    /// cells look unlike the data below it.
    static Records fromTable(const std::filesystem::path& path, std::vector<TableRow> rows,
                             const std::vector<std::string>& knownTitles);
    /// Reads JSON Lines of objects or strings, or one JSON list of them.
    static Records fromJson(const std::filesystem::path& path, const std::string& encoding);

    /// The column of the first of `titles` that exists, ignoring case, spaces and punctuation.
    std::optional<size_t> columnTitled(const std::vector<std::string>& titles) const;
    /// The column that the user chose by title or 1-based number; nullopt for "none". Throws if
    /// there is no such column.
    std::optional<size_t> chosenColumn(const std::string& choice) const;
    /// The column's title; empty for nullopt.
    std::string titleOf(std::optional<size_t> column) const;
    /// "FILE, line 7"
    Message placeOf(const TableRow& row) const;
};

/// Reads a text table, or through Python a Parquet file or an Excel workbook.
std::vector<TableRow> readRows(const std::filesystem::path& path, const std::string& encoding,
                               const Job& job);

/// The file that a list's cell names, from the list's folder. `where` names the row in the error
/// if there is none.
std::filesystem::path listedFile(std::string name, const std::filesystem::path& folder,
                                 const Message& where);

/// The usual titles of a column of labels, the likeliest first.
const std::vector<std::string>& labelTitles();

} // namespace bitpress
