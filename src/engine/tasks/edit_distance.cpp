#include "engine/tasks/edit_distance.h"

#include "engine/core/text.h"

namespace bitpress {

std::vector<MarkedText> alignWords(const std::vector<std::string>& expected,
                                   const std::vector<std::string>& actual)
{
    // The distance between the two sequences' ends from i and from j on.
    std::vector rest(expected.size() + 1, std::vector<size_t>(actual.size() + 1));
    const auto viaPair = [&](size_t i, size_t j) {
        return rest[i + 1][j + 1] + (expected[i] == actual[j] ? 0 : 1);
    };
    for (size_t i = expected.size() + 1; i-- > 0;) {
        for (size_t j = actual.size() + 1; j-- > 0;) {
            rest[i][j] = i == expected.size() || j == actual.size()
                             ? (expected.size() - i) + (actual.size() - j)
                             : std::min({viaPair(i, j), rest[i + 1][j] + 1, rest[i][j + 1] + 1});
        }
    }
    using enum MarkedText::Mark;
    std::vector<MarkedText> words;
    for (size_t i = 0, j = 0; i < expected.size() || j < actual.size();) {
        if (i < expected.size() && j < actual.size() && rest[i][j] == viaPair(i, j)) {
            words.push_back({actual[j], expected[i] == actual[j] ? Same : Differs});
            ++i;
            ++j;
        } else if (i < expected.size() && rest[i][j] == rest[i + 1][j] + 1) {
            words.push_back({expected[i++], Missing});
        } else {
            words.push_back({actual[j++], Differs});
        }
    }
    return words;
}

std::vector<std::string> spacedWords(const std::string& text)
{
    std::vector<std::string> words = split(text, ' ');
    std::erase(words, "");
    return words;
}

void describeText(const std::string& expected, const std::string& text, Answer& answer)
{
    const std::vector<std::string> before = spacedWords(expected);
    const std::vector<std::string> after = spacedWords(text);
    answer.words = alignWords(before, after);
    answer.text = after.empty() ? msg("no words") : Message::verbatim(join(after, " "));
    answer.differs = before != after;
    answer.disagreement =
        std::min(answer.disagreement, 1.0) + static_cast<double>(editDistance(before, after));
}

} // namespace bitpress
