#pragma once

// Weight rounding errors shift each output channel if the inputs have a nonzero mean, as after a
// ReLU. The shift follows from the input means, and is subtracted from the bias (Nagel et al. 2019,
// "Data-Free Quantization Through Weight Equalization and Bias Correction").

#include "engine/graph/model.h"
#include "engine/quantization/int8.h"
#include "engine/recipe/algorithm.h"

namespace bitpress {

/// For each tap of a convolution's kernel, the fraction of positions at which it reads the input
/// and not padding. On a small map that is far below 1. Along a dynamic axis it is taken as 1.
Tensor tapCoverage(const Node& layer, const Graph& graph);

/// The bias with which `quantized` gives the mean output that `weight` gives with `bias`.
Tensor correctedBias(const Tensor& weight, const QuantizedWeight& quantized,
                     const std::optional<Tensor>& bias, const Tensor& inputMeans,
                     const Tensor& coverage = Tensor::of<float>({1}));

const Algorithm* biasCorrection();

} // namespace bitpress
