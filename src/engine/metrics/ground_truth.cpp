#include "engine/metrics/ground_truth.h"

#include <algorithm>

namespace bitpress {

PhotoFrame PhotoFrame::shrunkTo(int64_t side) const
{
    const int64_t longer = std::max({photo.height, photo.width, side});
    PhotoFrame shrunk = *this;
    shrunk.photo = {std::max<int64_t>(photo.height * side / longer, 1),
                    std::max<int64_t>(photo.width * side / longer, 1)};
    shrunk.scaleX *= static_cast<double>(photo.width) / static_cast<double>(shrunk.photo.width);
    shrunk.scaleY *= static_cast<double>(photo.height) / static_cast<double>(shrunk.photo.height);
    return shrunk;
}

Tensor floatsOfSample(const Tensor& output, int64_t sample)
{
    return output.rows(sample, 1).as(DType::Float32);
}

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
