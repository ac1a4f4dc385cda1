#include "engine/data/text_records.h"

#include "engine/core/text.h"
#include "engine/data/word_tags.h"

#include <algorithm>

namespace bitpress {

bool isPlainText(const fs::path& path, const DataSettings& settings)
{
    if (extensionOf(path) != ".txt") {
        return false;
    }
    int64_t balance = 0;
    for (const std::string& line : split(readTextFile(path, settings.encoding), '\n')) {
        const std::string content = trimmed(line);
        balance += content.empty() ? 0 : (content.find('\t') == std::string::npos ? -4 : 1);
    }
    return balance <= 0;
}

Records readTextRecords(const SourceRequest& request, const std::vector<std::string>& knownTitles)
{
    const fs::path& path = request.path;
    const DataSettings& settings = request.inputSpec.settings;
    if (request.inputSpec.task.kind->info().labelUnit == LabelUnit::Token) {
        if (std::optional<Records> sentences = readConll(path, settings.encoding)) {
            return *sentences;
        }
    }
    if (extensionOf(path).find("json") != std::string::npos) {
        return Records::fromJson(path, settings.encoding);
    }
    if (!isPlainText(path, settings)) {
        return Records::fromTable(path, readRows(path, settings.encoding, request.job),
                                  knownTitles);
    }
    Records records{path, {"text"}};
    int line = 0;
    for (const std::string& content : split(readTextFile(path, settings.encoding), '\n')) {
        if (++line; !trimmed(content).empty()) {
            records.rows.push_back({line, {trimmed(content)}});
        }
    }
    return records;
}

size_t wordiestColumn(const Records& records)
{
    std::vector<size_t> letters(records.columns.size());
    for (const TableRow& row : records.rows) {
        for (size_t column = 0; column < row.cells.size(); ++column) {
            letters[column] += looksNumeric(row.cells[column]) ? 0 : row.cells[column].size();
        }
    }
    return std::ranges::max_element(letters) - letters.begin();
}

void dropRowsWithoutText(Records& records, size_t column, const Job& job)
{
    std::vector<std::string> lines;
    std::erase_if(records.rows, [&](const TableRow& row) {
        const bool empty = row.cell(column).empty() || row.cell(column) == "[]";
        if (empty) {
            lines.push_back(std::to_string(row.line));
        }
        return empty;
    });
    if (!lines.empty()) {
        job.warn(msg("These lines of %1 have no text, and are left out: %2.")
                     .with(records.path.filename(), joinSome(lines)));
    }
}

} // namespace bitpress
