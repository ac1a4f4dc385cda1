#include "engine/data/records.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/json.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/core/unicode.h"
#include "engine/data/settings.h"
#include "engine/python/bridge.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <span>

namespace bitpress {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr size_t mostRowsAboveHeader = 12;
constexpr size_t longestTitle = 32;

std::string plainTitle(const std::string& title)
{
    return join(wordsOf(foldCase(title)), "");
}

size_t commonestWidth(std::span<const TableRow> rows)
{
    std::map<size_t, size_t> rowsOfWidth;
    std::pair<size_t, size_t> best;
    for (const TableRow& row : rows) {
        best = std::max(best, {++rowsOfWidth[row.cells.size()], row.cells.size()});
    }
    return best.second;
}

/// Whether `row` looks like a header: text above numbers, or a unique value above repeating ones.
bool differsInKind(const TableRow& row, std::span<const TableRow> below)
{
    if (below.empty() ||
        std::ranges::max(row.cells, {}, &std::string::size).size() > longestTitle) {
        return false;
    }
    for (size_t column = 0; column < row.cells.size(); ++column) {
        const std::string& title = row.cells[column];
        std::set<std::string> values;
        for (const TableRow& other : below) {
            values.insert(other.cell(column));
        }
        const bool repeats = row.cells.size() > 1 && values.size() * 8 <= below.size();
        if (!looksNumeric(title) &&
            (looksNumeric(below.front().cell(column)) || (repeats && !values.contains(title)))) {
            return true;
        }
    }
    return false;
}

/// Whether `row` is pandas' default header: 0, 1, 2, …, perhaps after an empty index cell.
bool countsColumns(const TableRow& row)
{
    const size_t first = row.cells.front().empty() ? 1 : 0;
    for (size_t column = first; column < row.cells.size(); ++column) {
        if (row.cells[column] != std::to_string(column - first)) {
            return false;
        }
    }
    return row.cells.size() > 2;
}

std::string cellOf(const OrderedJson& value)
{
    return value.is_string() ? trimmed(value.get<std::string>())
                             : (value.is_null() ? "" : value.dump());
}

void addObject(Records& records, const OrderedJson& value, int line)
{
    TableRow row{line};
    if (!value.is_object() && !value.is_string()) {
        throw inputError(msg("%1 is neither a JSON object nor a text.").with(records.placeOf(row)),
                         msg("Write one object on each line, such as {\"text\": \"…\"}."));
    }
    const OrderedJson object = value.is_string() ? OrderedJson{{"text", value}} : value;
    for (const auto& [key, field] : object.items()) {
        const size_t column = std::ranges::find(records.columns, key) - records.columns.begin();
        if (column == records.columns.size()) {
            records.columns.push_back(key);
            requireWithin(Limit::Fields, std::ssize(records.columns), records.path.string());
        }
        row.cells.resize(std::max(row.cells.size(), column + 1));
        row.cells[column] = cellOf(field);
    }
    records.rows.push_back(std::move(row));
}

} // namespace

std::vector<TableRow> readRows(const fs::path& path, const std::string& encoding, const Job& job)
{
    if (extensionOf(path) != ".parquet" && extensionOf(path) != ".xlsx") {
        return readTable(path, encoding);
    }
    std::vector<TableRow> rows;
    int line = 0;
    for (const Json& cells : Bridge().call("read_table", {{"file", path.string()}}, job)) {
        TableRow row{++line, cells.get<std::vector<std::string>>()};
        while (!row.cells.empty() && row.cells.back().empty()) {
            row.cells.pop_back();
        }
        if (!row.cells.empty()) {
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

fs::path listedFile(std::string name, const fs::path& folder, const Message& where)
{
    fs::path file = folder / name;
    std::error_code ignored; // a cell may not even be a valid path
    if (!fs::exists(file, ignored)) {
        std::ranges::replace(name, '\\', '/'); // written on Windows
        file = folder / name;
    }
    if (!fs::is_regular_file(file, ignored)) {
        throw inputError(msg("%1: there is no file \"%2\".").with(where, name),
                         msg("Give each file's path from the folder that holds the list, and "
                             "remove rows that are not samples."));
    }
    return file;
}

const std::vector<std::string>& labelTitles()
{
    static const std::vector<std::string> titles{
        "label",     "labels",    "labelid", "classid",   "classindex", "target",
        "class",     "category",  "y",       "classname", "labelname",  "labeltext",
        "goldlabel", "sentiment", "nertags", "tags",      "isduplicate"};
    return titles;
}

Records Records::fromTable(const fs::path& path, std::vector<TableRow> rows,
                           const std::vector<std::string>& knownTitles)
{
    Records records{path};
    const size_t width = commonestWidth(rows);
    const auto top = std::span(rows).first(std::min(rows.size(), mostRowsAboveHeader));
    const auto isTitle = [&](const std::string& cell) {
        return !looksNumeric(cell) &&
               std::ranges::count(knownTitles, plainTitle(cell), plainTitle) > 0 && !cell.empty();
    };
    auto first = std::ranges::find_if(top, [&](const TableRow& row) {
        return row.cells.size() >= width && std::ranges::any_of(row.cells, isTitle);
    });
    records.hasHeader = first != top.end();
    if (!records.hasHeader) {
        first = std::ranges::find_if(
            top, [&](const TableRow& row) { return row.cells.size() >= width; });
        first = first == top.end() ? top.begin() : first;
    }
    auto body = rows.begin() + (first - top.begin());
    if (body != rows.end() && !records.hasHeader) {
        records.hasHeader = differsInKind(*body, {body + 1, rows.end()}) || countsColumns(*body);
    }
    if (records.hasHeader) {
        records.columns = (body++)->cells;
    }
    for (size_t column = records.columns.size(); column < width; ++column) {
        records.columns.push_back(std::to_string(column + 1));
    }
    for (TableRow& row : std::span(body, rows.end())) {
        if (row.cells.size() > records.columns.size()) {
            throw inputError(
                msg("%1 has %2 cells, but the table has %3 columns.",
                    "%1 has %2 cells, but the table has %3 column.", std::ssize(records.columns))
                    .with(records.placeOf(row), row.cells.size(), records.columns.size()),
                msg("Put quotation marks round any cell that holds the separator."));
        }
        if (!records.hasHeader || row.cells != records.columns) {
            records.rows.push_back(std::move(row));
        }
    }
    return records;
}

Records Records::fromJson(const fs::path& path, const std::string& encoding)
{
    Records records{.path = path, .hasHeader = true};
    const std::string text = readTextFile(path, encoding);
    checkJsonLimits(text, path.string());
    const OrderedJson whole = OrderedJson::parse(text, nullptr, /*allow_exceptions=*/false);
    if (whole.is_array()) {
        for (const OrderedJson& item : whole) {
            addObject(records, item, static_cast<int>(records.rows.size()) + 1);
        }
    }
    int line = 0;
    for (const std::string& content : split(whole.is_array() ? "" : text, '\n')) {
        ++line;
        if (trimmed(content).empty()) {
            continue;
        }
        try {
            checkJsonLimits(trimmed(content), path.string());
            addObject(records, OrderedJson::parse(trimmed(content)), line);
        } catch (const OrderedJson::exception& error) {
            throw inputError(msg("%1 is not valid JSON.").with(records.placeOf({line})),
                             msg("Write one object on each line, such as {\"text\": \"…\"}."),
                             error.what());
        }
    }
    if (records.columns.empty()) { // every object was empty
        records.rows.clear();
    }
    return records;
}

std::optional<size_t> Records::columnTitled(const std::vector<std::string>& titles) const
{
    for (const std::string& title : titles) {
        if (const auto found = std::ranges::find(columns, plainTitle(title), plainTitle);
            found != columns.end()) {
            return found - columns.begin();
        }
    }
    return std::nullopt;
}

std::optional<size_t> Records::chosenColumn(const std::string& choice) const
{
    if (const auto exact = std::ranges::find(columns, choice); exact != columns.end()) {
        return exact - columns.begin();
    }
    if (toLower(choice) == DataSettings::noColumn) {
        return std::nullopt;
    }
    if (const std::optional<size_t> titled = columnTitled({choice})) {
        return titled;
    }
    if (const auto number = parseWholeNumber(choice);
        number && *number >= 1 && *number <= std::ssize(columns)) {
        return *number - 1;
    }
    throw inputError(
        msg("%1 has no column \"%2\".").with(path, choice),
        suggestion(choice, columns, msg("Choose from: %1.").with(joinSome(columns, 12))));
}

std::string Records::titleOf(std::optional<size_t> column) const
{
    return column ? columns.at(*column) : "";
}

Message Records::placeOf(const TableRow& row) const
{
    return msg("%1, line %2").with(path, row.line);
}

} // namespace bitpress
