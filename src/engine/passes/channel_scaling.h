#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Multiplies by a factor for each input channel of a convolution or linear layer.
Tensor withInputChannelsScaled(const Tensor& weight, const std::vector<float>& factors);
/// Appends a product that divides the last axis of a linear layer's input, and returns its name.
std::string addInputDivision(Model& model, const Node& layer, std::vector<float> divisors);
/// Divides by a number for each entry of the first axis.
Tensor withRowsDivided(const Tensor& weight, const std::vector<float>& divisors);

} // namespace bitpress
