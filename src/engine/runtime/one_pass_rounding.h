#pragma once

// Private to runtime/.
//
// Single-pass kernels for common quantize and dequantize cases, bit-identical to PyTorch's. Results
// keep the input's layout. Each returns an undefined tensor for a case it does not cover.

#include <ATen/core/Tensor.h>

namespace bitpress::onePass {

struct Grid {
    double scale = 1;
    int64_t zeroPoint = 0;
};

/// From float32 to uint8.
at::Tensor quantize(const at::Tensor& values, Grid grid, int64_t lowest, int64_t highest);
/// From uint8 to float32.
at::Tensor dequantize(const at::Tensor& codes, Grid grid);
/// From int8 to float32, with a float32 scale for each index of the first axis.
at::Tensor scaleRows(const at::Tensor& codes, const at::Tensor& scales);

} // namespace bitpress::onePass
