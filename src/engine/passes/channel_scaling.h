#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Multiplies a convolution's or linear layer's weight by one factor for each input channel.
Tensor withInputChannelsScaled(const Tensor& weight, const std::vector<float>& factors);
/// Appends a multiplication of a linear layer's input by 1 / `divisors`; returns the result's name.
std::string addInputDivision(Model& model, const Node& layer, std::vector<float> divisors);
/// Divides each entry of the weight's first axis by its divisor.
Tensor withRowsDivided(const Tensor& weight, const std::vector<float>& divisors);

} // namespace bitpress
