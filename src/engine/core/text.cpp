#include "engine/core/text.h"

#include <algorithm>
#include <cctype>
#include <format>
#include <numeric>

namespace bitpress {
namespace {

size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 0; i < a.size(); ++i) {
        size_t diagonal = std::exchange(row[0], i + 1);
        for (size_t j = 0; j < b.size(); ++j) {
            const size_t replaced = diagonal + (a[i] == b[j] ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string toLower(std::string_view text)
{
    std::string result(text);
    for (char& c : result) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return result;
}

std::string trimmed(std::string_view text)
{
    for (size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00A0"}) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return std::string(text);
}

std::string firstLine(std::string_view text)
{
    const std::string body = trimmed(text);
    return trimmed(std::string_view(body).substr(0, body.find('\n')));
}

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator)
{
    std::string result;
    for (size_t i = 0; i < parts.size(); ++i) {
        result.append(i == 0 ? "" : separator).append(parts[i]);
    }
    return result;
}

std::string joinSome(const std::vector<std::string>& parts, size_t most)
{
    if (parts.size() <= most) {
        return join(parts);
    }
    const std::vector<std::string> first(parts.begin(),
                                         parts.begin() + static_cast<ptrdiff_t>(most));
    return join(first) + ", … (" + std::to_string(parts.size()) + ")";
}

bool isIdentifier(std::string_view text)
{
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, [&](char c) {
        const bool beyondAscii = static_cast<unsigned char>(c) >= 0x80;
        return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
               beyondAscii;
    });
}

bool naturallyLess(std::string_view a, std::string_view b)
{
    const auto digitsAtStart = [](std::string_view text) {
        return std::min(text.find_first_not_of("0123456789"), text.size());
    };
    while (!a.empty() && !b.empty()) {
        const size_t digitsA = digitsAtStart(a);
        const size_t digitsB = digitsAtStart(b);
        if (digitsA > 0 && digitsB > 0 && digitsA != digitsB) {
            return digitsA < digitsB;
        }
        if (a.front() != b.front()) {
            return a.front() < b.front();
        }
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    return a.size() < b.size();
}

std::vector<std::string> wordsOf(std::string_view text)
{
    std::string spaced = toLower(text);
    std::ranges::replace_if(
        spaced, [](char c) { return c >= 0 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, ' ');
    std::vector<std::string> words = split(spaced, ' ');
    std::erase(words, "");
    return words;
}

Figure formatFixed(double value, int decimals)
{
    const std::string text = std::format("{:.{}f}", value, decimals);
    const bool isZero = text.find_first_not_of("-0.") == std::string::npos;
    return {text.substr(isZero && text.starts_with('-') ? 1 : 0)};
}

Figure formatSignificant(double value, int digits)
{
    return {std::format("{:.{}g}", value, digits)};
}

Figure formatBytes(int64_t bytes)
{
    if (bytes < 1000) {
        return {std::to_string(bytes) + " B"};
    }
    const auto size = static_cast<double>(bytes);
    if (size < 999'950) {
        return {formatFixed(size / 1e3, 1) + " kB"};
    }
    return {size < 999'950'000 ? formatFixed(size / 1e6, 1) + " MB"
                               : formatFixed(size / 1e9, 2) + " GB"};
}

std::string shellWord(std::string_view text)
{
    const bool plain = !text.empty() && std::ranges::all_of(text, [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
               std::string_view("_-./:+").find(c) != std::string_view::npos;
    });
    return plain ? std::string(text) : "'" + join(split(text, '\''), R"('\'')") + "'";
}

Figure formatCount(int64_t count)
{
    const auto value = static_cast<double>(count);
    if (count < 999'950) {
        return {count < 1000 ? std::to_string(count) : formatFixed(value / 1e3, 1) + " k"};
    }
    return {count < 999'950'000 ? formatFixed(value / 1e6, 1) + " M"
                                : formatFixed(value / 1e9, 2) + " B"};
}

Message suggestion(std::string_view word, const std::vector<std::string>& candidates,
                   const Message& otherwise)
{
    const std::string wanted = toLower(word);
    size_t best = std::max<size_t>(2, wanted.size() / 3);
    std::vector<std::string> nearest;
    for (const std::string& candidate : candidates) {
        const std::string lowered = toLower(candidate);
        // Omitting the outer modules of a path counts as one edit.
        const size_t distance = lowered.ends_with("." + wanted) ? 1 : editDistance(wanted, lowered);
        if (candidate.empty() || distance > best) {
            continue;
        }
        if (distance < best) {
            best = distance;
            nearest.clear();
        }
        nearest.push_back('"' + candidate + '"');
    }
    return nearest.empty() ? otherwise : msg("Did you mean %1?").with(joinSome(nearest, 4));
}

} // namespace bitpress
