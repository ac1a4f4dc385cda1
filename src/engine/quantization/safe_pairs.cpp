#include "engine/quantization/safe_pairs.h"

#include "engine/runtime/aten.h"

namespace bitpress {

Tensor scalesThatFitPairs(const Tensor& weight)
{
    const Shape& shape = weight.shape();
    const at::Tensor rows =
        toAten(weight).reshape({shape[0], shape[1], -1}).transpose(1, 2).flatten(1);
    const int64_t paired = rows.size(1) / 2 * 2;
    if (paired == 0) {
        return {DType::Float32, {shape[0]}};
    }
    // Opposite signs cannot saturate. Rounding can add 1 to a pair's sum, hence the margin.
    const at::Tensor sums = rows.slice(1, 0, paired, 2).add(rows.slice(1, 1, paired, 2));
    return fromAten(sums.abs_().amax(1).div_(largestPairSum - 1));
}

std::vector<int64_t> partnersOf(const Shape& weightShape)
{
    const int64_t width = countOf(weightShape) / weightShape[0];
    const int64_t channels = weightShape[1];
    const auto columnAt = [&](int64_t place) {
        return (place % channels * (width / channels)) + (place / channels);
    };
    std::vector<int64_t> partners(width, -1);
    for (int64_t place = 0; place + 1 < width; place += 2) {
        partners[columnAt(place)] = columnAt(place + 1);
        partners[columnAt(place + 1)] = columnAt(place);
    }
    return partners;
}

void makePairsSafe(const Tensor& codes, const std::vector<int64_t>& partners)
{
    for (std::span<float> row = codes.values<float>(); !partners.empty() && !row.empty();
         row = row.subspan(partners.size())) {
        for (size_t column = 0; column < partners.size(); ++column) {
            if (partners[column] >= 0) {
                row[column] = safeBeside(row[column], row[partners[column]]);
            }
        }
    }
}

} // namespace bitpress
