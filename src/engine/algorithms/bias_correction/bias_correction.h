#pragma once

// Rounding errors of weights do not cancel where the inputs have a mean, as they do after a ReLU,
// so each output channel comes out shifted. The shift is known from the inputs' means, and the bias
// can take it back (Nagel et al. 2019, "Data-Free Quantization Through Weight Equalization and Bias
// Correction").

#include "engine/graph/model.h"
#include "engine/quantization/int8.h"
#include "engine/recipe/algorithm.h"

namespace bitpress {

/// For each tap of a convolution's kernel, the share of positions at which it meets the input and
/// not its padding. On a small map that is far below 1. Axes of free length count as long.
Tensor tapCoverage(const Node& layer, const Graph& graph);

/// The bias with which `quantized` gives the mean output that `weight` gives with `bias`.
Tensor correctedBias(const Tensor& weight, const QuantizedWeight& quantized,
                     const std::optional<Tensor>& bias, const Tensor& inputMeans,
                     const Tensor& coverage = Tensor::of<float>({1}));

const Algorithm* biasCorrection();

} // namespace bitpress
