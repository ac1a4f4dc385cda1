#pragma once

#include "engine/quantization/int8.h"

namespace bitpress {

/// How the groups of an int4 weight map their codes to values.
enum class Int4Form {
    /// The codes run from -8 to 7, and a scale may be negative.
    Symmetric,
    /// As XNNPACK needs: a scale is positive, and exact as bfloat16.
    PositiveBfloat16,
    /// Each group has a zero point, and its scale is stored in a byte; see `LogScales`.
    Asymmetric,
};

/// Quantizes each row of the flattened weight in groups, packed as `qdq::unpack` describes. Of
/// several ranges, each group gets the one with the least squared error. `importance`, if given,
/// weighs that error for each column, and makes the search finer.
/// Throws std::domain_error if a weight is not finite.
QuantizedWeight quantizeToInt4(const Tensor& weight, int64_t groupSize,
                               Int4Form form = Int4Form::Symmetric,
                               std::span<const float> importance = {});

/// The stored size of one row, including padding, scales and zero points.
int64_t int4BytesInRow(int64_t width, int64_t groupSize, Int4Form form = Int4Form::Symmetric);

/// Packs codes from 0 to 15 along the last axis, which is padded to an even length.
Tensor packNibbles(const Tensor& codes);
Tensor unpackNibbles(const Tensor& bytes);

/// Positive scales in a byte each: scale = exp(offset + code × step). That is within about 1%, far
/// below the error of int4 itself.
struct LogScales {
    Tensor codes;
    double offset = 0;
    double step = 0;

    static LogScales of(const Tensor& scales);
    Tensor values() const;
};

} // namespace bitpress
