#pragma once

#include "engine/graph/graph.h"
#include "engine/quantization/observers.h"

#include <span>
#include <vector>

namespace bitpress {

/// A graph value, and how many of its axes follow the one that holds the channels.
using ChannelKey = std::pair<std::string, int64_t>;

/// The channels that a convolution or linear layer reads.
ChannelKey inputChannelsOf(const Node& layer, const Graph& graph);

/// The running extremes and moments of each channel of a value.
class ChannelStatistics {
public:
    struct Channel {
        Range range;
        double sum = 0;
        double squares = 0;
    };

    void add(const Tensor& values, int64_t trailingAxes);
    /// Of another call of the same layer.
    void add(const ChannelStatistics& other);
    /// As if each channel had been divided before it was observed.
    void divide(std::span<const float> divisors);

    /// Narrows the ranges alone, for values whose readers cannot tell what lies beyond.
    void clip(const Range& range);

    /// Notes how things stand, as the first part of the samples ends.
    void mark() { m_marked = m_channels; }
    /// Only its ranges mean anything.
    ChannelStatistics atMark() const;

    /// float32; zeros for channels whose mean is not finite.
    Tensor means() const;
    Tensor meanSquares() const;
    /// The largest absolute value of each channel.
    std::vector<float> magnitudes() const;
    /// Over all channels.
    Range range() const;

private:
    Tensor averaged(double Channel::* total) const;

    std::vector<Channel> m_channels;
    std::vector<Channel> m_marked;
    int64_t m_count = 0; ///< of the values in one channel
};

} // namespace bitpress
