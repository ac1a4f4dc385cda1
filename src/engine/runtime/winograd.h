#pragma once

// Private to runtime/.
//
// 3×3 convolution by F(4×4, 3×3) of Lavin and Gray, "Fast Algorithms for Convolutional Neural
// Networks" (2016): a quarter of the multiplications, for a relative error near 1e-6. LibTorch's
// own, NNPACK, is no faster than its direct kernel.

#include <ATen/core/Tensor.h>

#include <array>

namespace bitpress::winograd {

/// Whether a float32 weight of this shape suits the kernel, at stride 1 and without groups.
bool suits(c10::IntArrayRef weightShape);

/// Reorders a weight into the layout that `convolve` reads. The Winograd filter transform is
/// applied only during `convolve`, since it makes the weights four times as large.
at::Tensor arranged(const at::Tensor& weight);

/// Takes [batch, channels, height, width] in any layout, and gives channels-last.
at::Tensor convolve(const at::Tensor& input, const at::Tensor& arrangedWeight,
                    const std::optional<at::Tensor>& bias, std::array<int64_t, 2> padding);

} // namespace bitpress::winograd
