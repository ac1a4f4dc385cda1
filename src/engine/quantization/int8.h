#pragma once

#include "engine/core/tensor.h"
#include "engine/quantization/observers.h"

namespace bitpress {

/// Activations are uint8, from 0 to this.
constexpr int64_t maxActivationCode = 255;

/// AVX2 without VNNI adds two uint8 × int8 products in 16 bits, and 2 × 255 × 64 just fits.
constexpr int64_t reducedWeightLimit = 64;
constexpr int64_t fullWeightLimit = 127;

/// value = (code - zeroPoint) × scale
struct ActivationScale {
    float scale = 1;
    int64_t zeroPoint = 0;

    /// The quantization parameters for `range`. The scale is positive even for an empty range.
    static ActivationScale covering(Range range);
    /// The same with the zero point in the middle, at 128.
    static ActivationScale centred(Range range);
    /// The range that the codes can represent.
    Range range() const;
};

/// value = code × the scale of its output channel or group
struct QuantizedWeight {
    Tensor codes;
    Tensor scales;
    /// For asymmetric int4, the code that stands for 0 in each group: uint8, shaped like `scales`.
    std::optional<Tensor> zeroPoints;
    /// For the block types that have them, what is subtracted in each group; shaped like `scales`.
    std::optional<Tensor> minimums;
};

/// int8 codes within ±limit, and a positive scale for each entry of the first axis.
/// `smallestScales`, if given, has a floor for each channel.
/// Throws std::domain_error if a weight is not finite.
QuantizedWeight quantizeWeight(const Tensor& weight, int64_t limit,
                               const std::optional<Tensor>& smallestScales = {});

/// How many output channels to process at a time, so that they stay in the CPU cache.
int64_t rowsInBlock(const Shape& weightShape);

/// The smallest weight scale of each channel at which its bias fits int32. Kernels hold the bias at
/// input scale × weight scale, which can overflow for a channel of near-zero weights.
Tensor scalesThatFitBias(const Tensor& bias, float inputScale);

} // namespace bitpress
