#pragma once

#include "engine/metrics/answer.h"

#include <numeric>

namespace bitpress {

/// The fewest substitutions, deletions and insertions that turn one sequence into the other.
template <typename Sequence>
int64_t editDistance(const Sequence& from, const Sequence& to)
{
    std::vector<int64_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const auto& item : from) {
        int64_t diagonal = costs[0]++;
        for (size_t j = 1; j < costs.size(); ++j) {
            const int64_t replaced = diagonal + (item == to[j - 1] ? 0 : 1);
            diagonal = costs[j];
            costs[j] = std::min({replaced, costs[j] + 1, costs[j - 1] + 1});
        }
    }
    return costs.back();
}

/// The words of `actual` along a cheapest edit from `expected`, with those that it lacks between.
std::vector<MarkedText> alignWords(const std::vector<std::string>& expected,
                                   const std::vector<std::string>& actual);

/// The runs of characters between spaces.
std::vector<std::string> spacedWords(const std::string& text);
/// Makes `text` the answer, with the words marked that differ from the reference's `expected`.
void describeText(const std::string& expected, const std::string& text, Answer& answer);

} // namespace bitpress
