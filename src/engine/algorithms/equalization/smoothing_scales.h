#pragma once

// Dividing an input channel, and multiplying the weights that read it, trades the rounding error of
// activations for that of weights. This finds the best trade from the channels' statistics.
//
// A channel that was small in calibration may be larger later, and would then be clipped. To allow
// for that, the scales are also found from the first half of the samples alone. The final range is
// widened by as much as the second half exceeded the range of the first.

#include "engine/quantization/channel_statistics.h"

namespace bitpress {

struct SmoothingProblem {
    /// A value that is rounded to int8.
    struct Rounded {
        const ChannelStatistics* channels = nullptr;
        /// The value's quantization range without smoothing.
        Range range;
    };

    struct Reader {
        Tensor weight;
        const ChannelStatistics* input = nullptr;
    };

    std::vector<Rounded> values;
    std::vector<Reader> readers;
    /// The largest weight code, inflated if a slow repair will reduce the rounding error.
    double weightLimit = 0;
    /// Leaves the widest channel unscaled and scales no other beyond it, for caps such as ReLU6's.
    bool keepsWidest = false;
    /// Makes the divisors exact as 8-bit codes, for gates that multiply by them.
    bool roundsDivisors = false;
};

struct SmoothingScales {
    /// One for each channel.
    std::vector<float> divisors;
    /// For each of the problem's values, its quantization range after the division.
    std::vector<Range> ranges;
    /// How much less rounding error the readers' outputs are expected to have, in decibels.
    double gain = 0;
};

SmoothingScales findSmoothingScales(const SmoothingProblem& problem);

} // namespace bitpress
