#include "engine/quantization/column_spread.h"

#include "engine/quantization/int8.h"
#include "engine/runtime/aten.h"

namespace bitpress {
namespace {

constexpr int64_t fewestRowsToJudge = 256; // column scales and offsets then add at most 3%
constexpr double narrowShare = 0.1;
constexpr double smallestShareOfRow = 1e-4;
/// A column below this fraction of every row's maximum loses at least three bits.
constexpr double faintShare = 0.125;
constexpr double smallestReach = 1e-12;

std::optional<StandardizedColumns> standardizeNarrowColumns(const Tensor& weight)
{
    if (weight.rank() != 2 || weight.shape()[0] < fewestRowsToJudge) {
        return std::nullopt;
    }
    const at::Tensor values = toAten(weight);
    const at::Tensor offsets = values.mean(0);
    const at::Tensor squares = offsets.new_zeros(offsets.sizes());
    for (const at::Tensor& some : values.split(rowsInBlock(weight.shape()))) {
        squares.add_(some.sub(offsets).square_().sum(0));
    }
    const at::Tensor spreads = squares.div(weight.shape()[0]).sqrt_();
    const double usual = spreads.median().item().toDouble();
    const bool uneven = spreads.min().item().toDouble() < usual * narrowShare; // false for NaN
    if (!uneven) {
        return std::nullopt;
    }
    const at::Tensor floors = offsets.abs().mul_(smallestShareOfRow);
    const at::Tensor scales = spreads.maximum(floors).clamp_min_(usual * smallestReach);
    return StandardizedColumns{fromAten(values.sub(offsets).div_(scales)), fromAten(scales),
                               fromAten(offsets)};
}

} // namespace

std::vector<float> faintColumnsOf(const Tensor& weight)
{
    const at::Tensor rows = toAten(weight).flatten(1);
    at::Tensor reach = rows.new_zeros({rows.size(1)});
    for (const at::Tensor& some : rows.split(rowsInBlock(weight.shape()))) {
        const at::Tensor sizes = some.abs();
        reach = reach.maximum(sizes.div_(sizes.amax(1, true).clamp_min_(1e-30)).amax(0));
        if (reach.min().item().toDouble() >= faintShare) {
            return {};
        }
    }
    const at::Tensor faint = reach.lt(faintShare).logical_and_(reach.gt(smallestReach));
    if (!faint.any().item().toBool()) {
        return {};
    }
    const Tensor shares = fromAten(reach.where(faint, 1));
    return {shares.values<float>().begin(), shares.values<float>().end()};
}

std::optional<StandardizedColumns> standardizeUnevenColumns(const Tensor& weight)
{
    if (std::optional<StandardizedColumns> narrow = standardizeNarrowColumns(weight)) {
        return narrow;
    }
    const Tensor scales = Tensor::of(faintColumnsOf(weight));
    if (scales.count() == 0) {
        return std::nullopt;
    }
    const at::Tensor scaled = toAten(weight).flatten(1).div(toAten(scales)).reshape(weight.shape());
    return StandardizedColumns{fromAten(scaled), scales};
}

} // namespace bitpress
