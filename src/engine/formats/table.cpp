#include "engine/formats/table.h"

#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/core/unicode.h"
#include "engine/formats/damage.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace bitpress {
namespace {

// Candidates in order of preference on a tie; commas are the likeliest to occur inside a cell.
constexpr std::string_view separators = "\t;|,";

constexpr int64_t mostTitleRows = 2;

struct ParsedTable {
    std::vector<TableRow> rows;
    int unclosedQuoteLine = 0;
    /// Cells that go on after their closing quotation mark.
    size_t strayQuotes = 0;
    size_t rowsWithoutSeparator = 0;
};

class Parser {
public:
    Parser(std::string_view text, char separator, bool quoting)
        : m_text(text), m_separator(separator), m_quoting(quoting)
    {
    }

    ParsedTable parse()
    {
        while (m_at < m_text.size()) {
            TableRow row{.line = m_line};
            do {
                row.cells.push_back(trimmed(readCell()));
            } while (skip(m_separator));
            skip('\n');
            ++m_line;
            m_table.rowsWithoutSeparator += row.cells.size() == 1 && !row.cells[0].empty() ? 1 : 0;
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
        const bool isQuoted = m_quoting && skip('"');
        const std::string quoted = isQuoted ? readQuoted() : "";
        const std::string ends{m_separator, '\n'};
        const size_t start =
            std::exchange(m_at, std::min(m_text.find_first_of(ends, m_at), m_text.size()));
        const std::string rest(m_text.substr(start, m_at - start));
        m_table.strayQuotes += isQuoted && !trimmed(rest).empty() ? 1 : 0;
        return quoted + rest;
    }

    std::string_view m_text;
    char m_separator;
    bool m_quoting;
    size_t m_at = 0;
    int m_line = 1;
    ParsedTable m_table;
};

/// Scores a parse: the rows of the commonest width, less stray quotes. The highest score wins.
int64_t regularity(const ParsedTable& table)
{
    std::map<size_t, int64_t> rowsOfWidth;
    int64_t best = 0;
    for (const TableRow& row : table.rows) {
        if (const size_t width = row.cells.size(); width > 1) {
            best = std::max(best, ++rowsOfWidth[width]);
        }
    }
    return best - static_cast<int64_t>(table.strayQuotes);
}

ParsedTable parseWith(std::string_view text, char separator)
{
    ParsedTable quoted = Parser(text, separator, true).parse();
    if (separator != '\t') {
        return quoted;
    }
    // Many TSV data sets, such as GLUE, treat quotation marks as ordinary text.
    ParsedTable literal = Parser(text, separator, false).parse();
    const bool quotesHold = quoted.unclosedQuoteLine == 0 && quoted.strayQuotes == 0;
    return quotesHold && regularity(quoted) >= regularity(literal) ? quoted : literal;
}

/// Removes the thousands separator `mark`. Returns false unless it separated groups of three.
bool ungroup(std::string& digits, char mark)
{
    const std::vector<std::string> groups = split(digits, mark);
    const bool grouped = groups.size() == 1 ||
                         (!groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
                          std::all_of(groups.begin() + 1, groups.end(),
                                      [](const std::string& group) { return group.size() == 3; }));
    digits = join(groups, "");
    return grouped;
}

} // namespace

std::string readTextFile(const fs::path& path, const std::string& encoding)
{
    const std::string bytes = readFile(path);
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw inputError(msg("%1 is a spreadsheet workbook, not a text table.").with(path),
                         msg("Save it as CSV, or as .xlsx with that ending."));
    }
    if (bytes.starts_with("\x1F\x8B")) {
        throw inputError(msg("%1 is compressed.").with(path), msg("Unpack it."));
    }
    rejectPlaceholderFile(path, bytes);
    const std::string decoded = decodeText(bytes, path, encoding);
    if (decoded.find('\0') != std::string::npos) {
        throw inputError(msg("%1 is not a text file.").with(path),
                         msg("Save it as UTF-8, or name its encoding, such as utf-16le%s.")
                             .pointingTo("encoding"));
    }
    std::string text;
    for (size_t i = 0; i < decoded.size(); ++i) {
        const bool endsLineWithNext = decoded[i] == '\r' && decoded[i + 1] == '\n';
        if (!endsLineWithNext && decoded[i] != '\x1A') { // the end-of-file mark of DOS
            text += decoded[i] == '\r' ? '\n' : decoded[i];
        }
    }
    return text;
}

std::vector<TableRow> readTable(const fs::path& path, const std::string& encoding)
{
    std::string text = readTextFile(path, encoding);
    std::string candidates(separators);
    if (toLower(text.substr(0, 4)) == "sep=" && text.size() > 4) { // Excel's hint
        candidates = text.substr(4, 1);
        text.erase(0, 5);
    }

    std::optional<ParsedTable> best;
    for (const char separator : candidates) {
        ParsedTable table = parseWith(text, separator);
        if (!best || regularity(table) > regularity(*best)) {
            best = std::move(table);
        }
    }
    if (best->unclosedQuoteLine > 0) {
        throw inputError(msg("%1, line %2: a quotation mark is never closed.")
                             .with(path, best->unclosedQuoteLine),
                         msg("Close it, or remove it."));
    }
    // If most rows lack the separator, there is one column, and separators are part of its text.
    const bool oneColumn =
        regularity(*best) > 0 &&
        std::cmp_greater(best->rowsWithoutSeparator, regularity(*best) + mostTitleRows);
    return oneColumn ? Parser(text, '\0', true).parse().rows : std::move(best->rows);
}

std::optional<double> parseNumber(std::string_view text, char decimalMark)
{
    std::string number = trimmed(text);
    for (const auto& [fancy, plain] :
         {std::pair("\u2212", "-"), std::pair("\u00A0", " "), std::pair("\u202F", " ")}) {
        for (size_t at = number.find(fancy); at != std::string::npos; at = number.find(fancy)) {
            number.replace(at, std::string_view(fancy).size(), plain);
        }
    }
    const size_t start = number.starts_with('+') || number.starts_with('-') ? 1 : 0;
    const size_t end =
        std::min(number.find_first_of(std::string{decimalMark, 'e', 'E'}), number.size());
    std::string whole = number.substr(start, end - start);
    std::string rest = number.substr(end);
    if (!ungroup(whole, decimalMark == '.' ? ',' : '.') || !ungroup(whole, ' ') ||
        !ungroup(whole, '\'')) {
        return std::nullopt;
    }
    if (rest.starts_with(decimalMark)) {
        rest[0] = '.';
    }
    const std::string plain = (number.starts_with('-') ? "-" : "") + whole + rest;
    double value = 0;
    const char* last = plain.data() + plain.size();
    const std::from_chars_result parsed = std::from_chars(plain.data(), last, value);
    return parsed.ec == std::errc() && parsed.ptr == last && std::isfinite(value)
               ? std::optional(value)
               : std::nullopt;
}

bool looksNumeric(std::string_view text)
{
    return parseNumber(text, '.') || parseNumber(text, ',');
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
