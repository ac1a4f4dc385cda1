#pragma once

// AVX2 without VNNI adds two neighbouring uint8 × int8 products in 16 bits. The sum cannot saturate
// if the pair's weight codes of either sign add up to at most 128 in magnitude, which costs far
// less than halving every code. ONNX Runtime pairs a row's weights in the order [taps, input
// channels].

#include "engine/core/tensor.h"

#include <algorithm>

namespace bitpress {

constexpr float largestPairSum = 128;

/// For each output channel, the smallest scale at which rounding to nearest keeps every pair safe.
Tensor scalesThatFitPairs(const Tensor& weight);

/// For each column of the flattened weight, the column that it is paired with; -1 if there is none.
std::vector<int64_t> partnersOf(const Shape& weightShape);

/// Clamps `code` so that its pair with the code `partner` cannot saturate.
inline float safeBeside(float code, float partner)
{
    return std::clamp(code, -largestPairSum - std::min(partner, 0.0F),
                      largestPairSum - std::max(partner, 0.0F));
}

/// Applies `safeBeside` in place to contiguous float32 codes. Does nothing without `partners`.
void makePairsSafe(const Tensor& codes, const std::vector<int64_t>& partners);

} // namespace bitpress
