#pragma once

#include "engine/quantization/int8.h"

namespace bitpress {

/// Quantizes each row of the flattened weight in groups, with one scale per group, packed as
/// `qdq::unpack` describes. Throws std::domain_error if a weight is not finite.
QuantizedWeight quantizeToInt4(const Tensor& weight, int64_t groupSize,
                               bool positiveBfloat16Scales = false);

/// The stored size of one row, including padding and scales.
int64_t int4BytesInRow(int64_t width, int64_t groupSize);

} // namespace bitpress
