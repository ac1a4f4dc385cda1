#include "engine/quantization/int8.h"

#include "engine/runtime/aten.h"
#include "engine/runtime/compute.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

// Products of two scales must stay far from float32's smallest numbers.
constexpr float smallestScale = 1e-12F;

} // namespace

ActivationScale ActivationScale::covering(Range range)
{
    const double span = range.high > range.low ? range.high - range.low : 1;
    float scale = std::max(static_cast<float>(span / maxActivationCode), smallestScale);
    // ONNX Runtime fuses away a ReLU6 only if the top code's value is at most 6, with no tolerance.
    if (static_cast<double>(scale) * maxActivationCode > span) {
        scale = std::nextafter(scale, 0.0F);
    }
    return {scale, std::clamp<int64_t>(std::llround(-range.low / scale), 0, maxActivationCode)};
}

ActivationScale ActivationScale::centred(Range range)
{
    constexpr int64_t middle = (maxActivationCode + 1) / 2;
    const double step = std::max(-range.low / middle, range.high / (middle - 1));
    return {step > 0 ? std::max(static_cast<float>(step), smallestScale) : 1.0F / middle, middle};
}

Range ActivationScale::range() const
{
    return {static_cast<double>(-zeroPoint) * scale,
            static_cast<double>(maxActivationCode - zeroPoint) * scale};
}

QuantizedWeight quantizeWeight(const Tensor& weight, int64_t limit,
                               const std::optional<Tensor>& smallestScales)
{
    const at::Tensor rows = toAten(weight).flatten(1);
    const Tensor codes(DType::Int8, weight.shape());
    const Tensor scales(DType::Float32, {rows.size(0)});
    const at::Tensor codeRows = toAten(codes).view(rows.sizes());
    const int64_t height = rowsInBlock(weight.shape());
    forEachInParallel((rows.size(0) + height - 1) / height, [&](int64_t block) {
        const auto partOf = [&](const at::Tensor& all) {
            return all.slice(0, block * height, (block + 1) * height);
        };
        const at::Tensor some = partOf(rows);
        at::Tensor steps = some.abs().amax(1).div_(limit).clamp_min_(smallestScale);
        if (smallestScales) {
            steps = steps.maximum(partOf(toAten(*smallestScales)));
        }
        if (!steps.isfinite().all().item().toBool()) {
            throw std::domain_error("a weight is not finite");
        }
        partOf(toAten(scales)).copy_(steps);
        partOf(codeRows).copy_(some.div(steps.unsqueeze(1)).round_().clamp_(-limit, limit));
    });
    return {codes, scales};
}

int64_t rowsInBlock(const Shape& weightShape)
{
    constexpr int64_t valuesInBlock = 1 << 16;
    const int64_t width = countOf({weightShape.begin() + 1, weightShape.end()});
    return std::max<int64_t>(valuesInBlock / std::max<int64_t>(width, 1), 1);
}

Tensor scalesThatFitBias(const Tensor& bias, float inputScale)
{
    constexpr double largestBiasCode = 1 << 30; // leaves half of int32 to the products
    return fromAten(toAten(bias).abs().div(inputScale * largestBiasCode));
}

} // namespace bitpress
