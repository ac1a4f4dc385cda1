#include "engine/metrics/ground_truth.h"

#include <algorithm>

namespace bitpress {

std::vector<Row> rowsOf(const Shape& shape, bool perToken, const GroundTruth& groundTruth)
{
    const auto count = static_cast<size_t>(countOf(shape));
    const bool byToken =
        perToken && !groundTruth.realTokens.empty() && shape.at(1) == groundTruth.length();
    const int64_t perSample = byToken ? groundTruth.length() : 1;
    const auto total = static_cast<size_t>(groundTruth.samples * perSample);
    std::vector<Row> rows;
    for (size_t i = 0; i < total; ++i) {
        if (!byToken || groundTruth.realTokens[i]) {
            const size_t start = count * i / total;
            const auto index = static_cast<int64_t>(i);
            rows.push_back({index / perSample, index, start, (count * (i + 1) / total) - start});
        }
    }
    return rows;
}

int64_t topClass(std::span<const float> scores)
{
    return std::ranges::max_element(scores) - scores.begin();
}

} // namespace bitpress
