#pragma once

#include "engine/graph/graph.h"
#include "engine/quantization/observers.h"

#include <span>
#include <vector>

namespace bitpress {

/// A graph value, and how many of its axes follow the one that holds the channels.
using ChannelKey = std::pair<std::string, int64_t>;

/// The key for the input channels of a convolution or linear layer.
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
    /// Merges the statistics of another call of the same layer.
    void add(const ChannelStatistics& other);
    /// Rescales the statistics as if each channel had been divided before it was observed.
    void divide(std::span<const float> divisors);

    /// Keeps these channels, in this order. An index may be repeated.
    void select(std::span<const int64_t> indices);
    /// Clips the ranges but not the moments, for a value whose reader saturates outside `range`.
    void clip(const Range& range);

    /// Takes a snapshot of the statistics; calibration does so half way through the samples.
    void mark() { m_marked = m_channels; }
    /// The snapshot from `mark`, or else the current state. Only its ranges are valid.
    ChannelStatistics atMark() const;

    /// One float32 for each channel; 0 where the mean is not finite.
    Tensor means() const;
    Tensor meanSquares() const;
    /// The largest absolute value of each channel.
    std::vector<float> magnitudes() const;
    /// The range over all channels.
    Range range() const;

    /// For writing and reading alike.
    void passThrough(auto& archive) { archive(m_channels, m_marked, m_count); }

private:
    Tensor averaged(double Channel::* total) const;

    std::vector<Channel> m_channels;
    std::vector<Channel> m_marked;
    int64_t m_count = 0; ///< values seen in each channel
};

} // namespace bitpress
