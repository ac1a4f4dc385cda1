#pragma once

// Dividing an input channel, and multiplying the weights that meet it, trades the rounding error of
// activations for that of weights. This finds the best trade, from the channels' statistics.
//
// A channel that was quiet in calibration may be loud later, and would then be clipped. So each
// trade is also found on the first half of the samples alone, and the range gets as much room to
// spare as the second half then needed.

#include "engine/compress/channel_statistics.h"
#include "engine/graph/model.h"

namespace bitpress {

struct BalanceTask {
    /// A value that is rounded to int8.
    struct Rounded {
        const ChannelStatistics* channels = nullptr;
        /// What is kept of it while it is not balanced.
        Range range;
    };

    struct Reader {
        Tensor weight;
        const ChannelStatistics* input = nullptr;
    };

    std::vector<Rounded> values;
    std::vector<Reader> readers;
    /// The largest code of a weight; more, if its rounding is repaired later.
    double weightLimit = 0;
    /// Leaves the widest channels as they are, and so raises none above them.
    bool keepsWidest = false;
    /// Makes the divisors exact as 8-bit codes, for gates that multiply by them.
    bool roundsDivisors = false;
};

struct Balance {
    /// One for each channel.
    std::vector<float> divisors;
    /// For each of the task's values, what to keep of it once it is divided.
    std::vector<Range> ranges;
    /// How much less rounding error the readers' outputs are expected to have, in decibels.
    double gain = 0;
};

Balance findBalance(const BalanceTask& task);

/// Multiplies by a factor for each input channel of a convolution or linear layer.
Tensor withInputChannelsScaled(const Tensor& weight, const std::vector<float>& factors);
/// Appends a product that divides the last axis of a linear layer's input, and returns its name.
std::string addInputDivision(Model& model, const Node& layer, std::vector<float> divisors);
/// Divides by a number for each entry of the first axis.
Tensor withRowsDivided(const Tensor& weight, const std::vector<float>& divisors);

} // namespace bitpress
