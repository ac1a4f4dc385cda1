#pragma once

// Dividing an input channel, and multiplying the weights that meet it, trades the rounding error of
// activations for that of weights. This finds the best trade, from the channels' statistics.
//
// A channel that was quiet in calibration may be loud later, and would then be clipped. To allow
// for that, the scales are also found from the first half of the samples alone. The final range is
// widened by as much as the second half exceeded the range of the first.

#include "engine/quantization/channel_statistics.h"

namespace bitpress {

struct SmoothingProblem {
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

struct SmoothingScales {
    /// One for each channel.
    std::vector<float> divisors;
    /// For each of the problem's values, what to keep of it once it is divided.
    std::vector<Range> ranges;
    /// How much less rounding error the readers' outputs are expected to have, in decibels.
    double gain = 0;
};

SmoothingScales findSmoothingScales(const SmoothingProblem& problem);

} // namespace bitpress
