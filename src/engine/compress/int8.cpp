#include "engine/compress/int8.h"

#include "engine/runtime/aten.h"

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
    float scale = std::max(static_cast<float>(span / activationSteps), smallestScale);
    // ONNX Runtime drops a ReLU6 only if the top code is not above 6, by however little.
    if (static_cast<double>(scale) * activationSteps > span) {
        scale = std::nextafter(scale, 0.0F);
    }
    return {scale, std::clamp<int64_t>(std::llround(-range.low / scale), 0, activationSteps)};
}

Range ActivationScale::range() const
{
    return {static_cast<double>(-zeroPoint) * scale,
            static_cast<double>(activationSteps - zeroPoint) * scale};
}

QuantizedWeight quantizeWeight(const Tensor& weight, int64_t limit,
                               const std::optional<Tensor>& smallestScales)
{
    const at::Tensor rows = toAten(weight).flatten(1);
    const auto [lowest, highest] = rows.aminmax(1);
    at::Tensor scales = highest.maximum(lowest.neg()).div(limit).clamp_min(smallestScale);
    if (smallestScales) {
        scales = scales.maximum(toAten(*smallestScales));
    }
    if (!scales.isfinite().all().item().toBool()) {
        throw std::domain_error("a weight is not finite");
    }
    const at::Tensor codes =
        rows.div(scales.unsqueeze(1)).round_().clamp_(-limit, limit).to(at::kChar);
    return {fromAten(codes.reshape(weight.shape()).contiguous()), fromAten(scales)};
}

Tensor scalesThatFitBias(const Tensor& bias, float inputScale)
{
    constexpr double largestBiasCode = 1 << 30; // leaves half of int32 to the products
    return fromAten(toAten(bias).abs().div(inputScale * largestBiasCode));
}

} // namespace bitpress
