#include "engine/tasks/translation/ngram_scores.h"

#include "engine/core/unicode.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace bitpress {
namespace {

using Text = std::u32string;

/// chrF weighs recall this many times as much as precision.
constexpr double weightOfRecall = 2;

bool isBlank(char32_t letter)
{
    return u_isUWhiteSpace(static_cast<UChar32>(letter)) != 0;
}

bool isDecimal(char32_t letter)
{
    return letter >= '0' && letter <= '9';
}

Text withReplaced(Text text, const Text& from, const Text& to)
{
    for (size_t at = 0; (at = text.find(from, at)) != Text::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// Sets one letter of each matching pair apart. As with a regular expression, pairs do not overlap.
template <typename Matches>
Text withPairsSplit(const Text& text, bool isFirstApart, const Matches& matches)
{
    Text result;
    for (size_t i = 0; i < text.size(); ++i) {
        if (i + 1 < text.size() && matches(text[i], text[i + 1])) {
            const Text pair{text[i], ' ', text[i + 1]};
            ++i;
            result += isFirstApart ? U" " + pair : pair + U" ";
        } else {
            result += text[i];
        }
    }
    return result;
}

/// The tokenization of WMT's mteval-v13a: punctuation stands apart, except inside numbers.
std::vector<Text> bleuTokens(Text text)
{
    for (const auto& [from, to] : std::vector<std::pair<Text, Text>>{{U"<skipped>", U""},
                                                                     {U"-\n", U""},
                                                                     {U"&quot;", U"\""},
                                                                     {U"&amp;", U"&"},
                                                                     {U"&lt;", U"<"},
                                                                     {U"&gt;", U">"}}) {
        text = withReplaced(text, from, to);
    }
    const Text marks = U"!\"#$%&()*+/:;<=>?@[\\]^_`{|}~";
    Text spaced = U" ";
    for (const char32_t letter : text + U" ") {
        spaced += marks.find(letter) != Text::npos ? Text{' ', letter, ' '} : Text{letter};
    }
    const auto isStop = [](char32_t letter) { return letter == '.' || letter == ','; };
    spaced =
        withPairsSplit(spaced, false, [&](auto a, auto b) { return !isDecimal(a) && isStop(b); });
    spaced =
        withPairsSplit(spaced, true, [&](auto a, auto b) { return isStop(a) && !isDecimal(b); });
    spaced = withPairsSplit(spaced, false, [](auto a, auto b) { return isDecimal(a) && b == '-'; });
    std::vector<Text> tokens(1);
    for (const char32_t letter : spaced) {
        if (isBlank(letter)) {
            tokens.emplace_back();
        } else {
            tokens.back() += letter;
        }
    }
    std::erase(tokens, Text());
    return tokens;
}

template <typename Sequence>
NgramCounts::Order countNgrams(const Sequence& written, const Sequence& expected, int64_t size)
{
    std::map<Sequence, int> unmatched;
    NgramCounts::Order order;
    for (auto first = expected.begin(); expected.end() - first >= size; ++first) {
        ++unmatched[Sequence(first, first + size)];
        ++order.expected;
    }
    for (auto first = written.begin(); written.end() - first >= size; ++first) {
        order.shared += unmatched[Sequence(first, first + size)]-- > 0 ? 1 : 0;
        ++order.written;
    }
    return order;
}

} // namespace

NgramCounts NgramCounts::of(const std::string& hypothesis, const std::string& reference)
{
    Text written = codePointsOf(hypothesis);
    Text expected = codePointsOf(reference);
    NgramCounts counts;
    const std::vector<Text> writtenTokens = bleuTokens(written);
    const std::vector<Text> expectedTokens = bleuTokens(expected);
    for (int64_t i = 0; i < std::ssize(counts.words); ++i) {
        counts.words[i] = countNgrams(writtenTokens, expectedTokens, i + 1);
    }
    std::erase_if(written, isBlank);
    std::erase_if(expected, isBlank);
    for (int64_t i = 0; i < std::ssize(counts.characters); ++i) {
        const Order order = countNgrams(written, expected, i + 1);
        counts.characters[i] = order.expected > 0 ? order : Order();
    }
    return counts;
}

void NgramCounts::add(const NgramCounts& other, double times)
{
    const auto plus = [times](const Order& sum, const Order& more) {
        return Order{sum.written + (times * more.written), sum.expected + (times * more.expected),
                     sum.shared + (times * more.shared)};
    };
    std::ranges::transform(words, other.words, words.begin(), plus);
    std::ranges::transform(characters, other.characters, characters.begin(), plus);
}

double NgramCounts::bleu() const
{
    if (words.front().shared == 0 || words.back().written == 0) {
        return 0;
    }
    double logarithms = 0;
    double smoothed = 1; // an order without a match counts half as much as the last such order
    for (const auto& [written, expected, shared] : words) {
        logarithms += std::log((shared > 0 ? shared : smoothed /= 2) / written);
    }
    const double brevity = std::min(1 - (words.front().expected / words.front().written), 0.0);
    return std::exp(brevity + (logarithms / static_cast<double>(words.size())));
}

double NgramCounts::chrf() const
{
    double precision = 0;
    double recall = 0;
    double orders = 0;
    for (const auto& [written, expected, shared] : characters) {
        if (written > 0 && expected > 0) {
            precision += shared / written;
            recall += shared / expected;
            ++orders;
        }
    }
    constexpr double weight = weightOfRecall * weightOfRecall;
    return recall > 0 ? (1 + weight) * precision * recall / ((weight * precision) + recall) / orders
                      : 0;
}

} // namespace bitpress
