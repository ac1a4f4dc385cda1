#pragma once

// Rounding errors of weights do not cancel where the inputs have a mean, as they do after a ReLU,
// so each output channel comes out shifted. The shift is known from the inputs' means, and the bias
// can take it back (Nagel et al. 2019, "Data-Free Quantization Through Weight Equalization and Bias
// Correction").

#include "engine/compress/int8.h"
#include "engine/graph/model.h"

namespace bitpress {

/// A convolution's settings along one axis.
struct KernelAxis {
    int64_t stride = 1;
    int64_t dilation = 1;
    /// The padding at each end.
    int64_t before = 0;
    int64_t after = 0;

    static KernelAxis of(const Node& layer, size_t axis, int64_t taps);
};

/// Whether a convolution's padding or stride is computed from the input.
bool hasFreeSettings(const Node& layer);

/// Whether the layer has a stored bias with one entry for each output, or none at all.
bool hasPlainBias(const Node& layer, const Model& model);

/// For each tap of a convolution's kernel, the share of positions at which it meets the input and
/// not its padding. On a small map that is far below 1. Axes of free length count as long.
Tensor tapCoverage(const Node& layer, const Graph& graph);

/// The bias with which `quantized` gives the mean output that `weight` gives with `bias`.
Tensor correctedBias(const Tensor& weight, const QuantizedWeight& quantized,
                     const std::optional<Tensor>& bias, const Tensor& inputMeans,
                     const Tensor& coverage = Tensor::of<float>({1}));

} // namespace bitpress
