#include "engine/quantization/code_set.h"

#include "engine/runtime/aten.h"
#include "engine/runtime/compute.h"

#include <ATen/ops/bucketize.h>

namespace bitpress {

Tensor CodeSet::nearest(const Tensor& exact) const
{
    if (levels.empty()) {
        return fromAten(toAten(exact).round().clamp_(lowest, highest));
    }
    // The levels are whole numbers, so each half of a step has one nearest.
    std::vector<float> byHalfStep(static_cast<size_t>(2 * (highest - lowest)) + 1);
    for (size_t i = 0; i < byHalfStep.size(); ++i) {
        byHalfStep[i] = nearest(lowest + (static_cast<float>(i) / 2) + 0.25F);
    }
    const Tensor result = fromAten(toAten(exact).clamp(lowest, highest).nan_to_num_().contiguous());
    const std::span<float> values = result.values<float>();
    const int64_t rows = result.shape().at(0);
    const size_t width = values.size() / rows;
    forEachInParallel(rows, [&](int64_t row) {
        for (float& value : values.subspan(row * width, width)) {
            value = byHalfStep[static_cast<size_t>(2 * (value - lowest))];
        }
    });
    return result;
}

std::pair<Tensor, Tensor> CodeSet::around(const Tensor& exact) const
{
    if (levels.empty()) {
        const at::Tensor floors = toAten(exact).floor().clamp_(lowest, highest - 1);
        return {fromAten(floors), fromAten(floors.add(1))};
    }
    const at::Tensor all = toAten(Tensor::of(std::vector(levels.begin(), levels.end())));
    const at::Tensor above =
        at::bucketize(toAten(exact).contiguous(), all).clamp_(1, std::ssize(levels) - 1);
    return {fromAten(all.take(above.sub(1))), fromAten(all.take(above))};
}

float CodeSet::meanGap() const
{
    return levels.empty() ? 1 : (highest - lowest) / static_cast<float>(levels.size() - 1);
}

} // namespace bitpress
