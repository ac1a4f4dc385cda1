#pragma once

#include "engine/formats/ggml_blocks.h"
#include "engine/quantization/int8.h"

namespace bitpress {

/// Gives int8 codes of [rows, width], and storable scales and minimums of [rows, groups]. Rows
/// must be whole blocks. For `importance` and what is thrown, see `quantizeToInt4`.
QuantizedWeight quantizeToBlocks(const Tensor& weight, const BlockType& type,
                                 std::span<const float> importance = {});

} // namespace bitpress
