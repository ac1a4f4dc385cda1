#include "engine/formats/table.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace bitpress {
namespace {

// A tie goes to the earlier one: commas are the likeliest to be part of a cell.
constexpr std::string_view separators = "\t;|,";

struct ParsedTable {
    std::vector<TableRow> rows;
    int unclosedQuoteLine = 0;
};

class Parser {
public:
    Parser(std::string_view text, char separator) : m_text(text), m_separator(separator) {}

    ParsedTable parse()
    {
        while (m_at < m_text.size()) {
            TableRow row{.line = m_line};
            do {
                row.cells.push_back(trimmed(readCell()));
            } while (skip(m_separator));
            skip('\r');
            skip('\n');
            ++m_line;
            while (!row.cells.empty() && row.cells.back().empty()) {
                row.cells.pop_back();
            }
            if (!row.cells.empty()) {
                m_table.rows.push_back(std::move(row));
            }
        }
        return std::move(m_table);
    }

private:
    bool skip(char wanted)
    {
        const bool found = m_at < m_text.size() && m_text[m_at] == wanted;
        m_at += found ? 1 : 0;
        return found;
    }

    std::string readQuoted()
    {
        const int startLine = m_line;
        std::string cell;
        while (m_at < m_text.size()) {
            const char character = m_text[m_at++];
            if (character == '"' && !skip('"')) {
                return cell;
            }
            m_line += character == '\n' ? 1 : 0;
            cell += character;
        }
        m_table.unclosedQuoteLine = startLine;
        return cell;
    }

    std::string readCell()
    {
        m_at = std::min(m_text.find_first_not_of(' ', m_at), m_text.size());
        const std::string quoted = skip('"') ? readQuoted() : "";
        const std::string ends{m_separator, '\r', '\n'};
        const size_t start =
            std::exchange(m_at, std::min(m_text.find_first_of(ends, m_at), m_text.size()));
        return quoted + std::string(m_text.substr(start, m_at - start));
    }

    std::string_view m_text;
    char m_separator;
    size_t m_at = 0;
    int m_line = 1;
    ParsedTable m_table;
};

/// The number of rows of the commonest width, and that width. The right separator has the most.
std::pair<size_t, size_t> regularity(const ParsedTable& table)
{
    std::map<size_t, size_t> rowsOfWidth;
    std::pair<size_t, size_t> best;
    for (const TableRow& row : table.rows) {
        if (const size_t width = row.cells.size(); width > 1) {
            best = std::max(best, {++rowsOfWidth[width], width});
        }
    }
    return best;
}

} // namespace

std::vector<TableRow> readTable(const fs::path& path)
{
    const std::string bytes = readFile(path);
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw inputError(msg("%1 is a spreadsheet workbook, not a text table.").with(path),
                         msg("Save it as CSV."));
    }
    std::string text = decodeText(bytes);
    std::erase(text, '\x1A'); // the end-of-file mark of DOS
    std::string candidates(separators);
    if (toLower(text.substr(0, 4)) == "sep=" && text.size() > 4) { // Excel's hint
        candidates = text.substr(4, 1);
        text.erase(0, 5);
    }

    std::optional<ParsedTable> best;
    for (const char separator : candidates) {
        ParsedTable table = Parser(text, separator).parse();
        if (!best || regularity(table) > regularity(*best)) {
            best = std::move(table);
        }
    }
    if (best->unclosedQuoteLine > 0) {
        throw inputError(msg("%1, line %2: a quotation mark is never closed.")
                             .with(path, best->unclosedQuoteLine),
                         msg("Close it, or remove it."));
    }
    return std::move(best->rows);
}

std::optional<int64_t> parseWholeNumber(std::string_view text)
{
    std::string digits(text.substr(text.starts_with('+') ? 1 : 0));
    std::ranges::replace(digits, ',', '.');
    double value = 0;
    const char* end = digits.data() + digits.size();
    const std::from_chars_result parsed = std::from_chars(digits.data(), end, value);
    const bool mayBeThousands = value != 0 && digits.ends_with(".000");
    constexpr double largestExact = 9e15;
    if (parsed.ec != std::errc() || parsed.ptr != end || mayBeThousands ||
        value != std::floor(value) || std::abs(value) > largestExact) {
        return std::nullopt;
    }
    return static_cast<int64_t>(value);
}

} // namespace bitpress
