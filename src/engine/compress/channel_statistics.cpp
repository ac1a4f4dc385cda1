#include "engine/compress/channel_statistics.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bitpress {
namespace {

using Channel = ChannelStatistics::Channel;

void merge(Channel& into, const Channel& more)
{
    into.range = {std::min(into.range.low, more.range.low),
                  std::max(into.range.high, more.range.high)};
    into.sum += more.sum;
    into.squares += more.squares;
}

Channel ofOne(double value)
{
    return {{value, value}, value, value * value};
}

/// Separate lanes let the compiler vectorize sums, whose order it may not change.
void addRun(Channel& channel, std::span<const float> values)
{
    constexpr size_t lanes = 8;
    std::array<float, lanes> low{};
    std::array<float, lanes> high{};
    std::array<float, lanes> sum{};
    std::array<float, lanes> squares{};
    const size_t whole = values.size() / lanes * lanes;
    for (size_t start = 0; start < whole; start += lanes) {
        for (size_t lane = 0; lane < lanes; ++lane) {
            const float value = values[start + lane];
            low[lane] = std::min(low[lane], value);
            high[lane] = std::max(high[lane], value);
            sum[lane] += value;
            squares[lane] += value * value;
        }
    }
    for (size_t lane = 0; lane < lanes; ++lane) {
        merge(channel, {{low[lane], high[lane]}, sum[lane], squares[lane]});
    }
    for (const float value : values.subspan(whole)) {
        merge(channel, ofOne(value));
    }
}

} // namespace

ChannelKey inputChannelsOf(const Node& layer, const Graph& graph)
{
    return {layer.valueOf("input"), graph.tensors.at(layer.valueOf("weight")).rank() - 2};
}

void ChannelStatistics::add(const Tensor& values, int64_t trailingAxes)
{
    const int64_t axis = values.rank() - 1 - trailingAxes;
    m_channels.resize(values.shape().at(axis));
    if (values.count() == 0) {
        return;
    }
    // [outer, channels, inner]. A fixed order of summing keeps the result the same on any number
    // of threads.
    const Tensor contiguous = values.contiguous();
    const auto inner = static_cast<size_t>(contiguousStrides(values.shape())[axis]);
    for (std::span<float> rest = contiguous.values<float>(); !rest.empty();) {
        for (Channel& channel : m_channels) {
            inner == 1 ? merge(channel, ofOne(rest[0])) : addRun(channel, rest.first(inner));
            rest = rest.subspan(inner);
        }
    }
    m_count += values.count() / std::ssize(m_channels);
}

void ChannelStatistics::add(const ChannelStatistics& other)
{
    if (m_channels.empty() || m_channels.size() == other.m_channels.size()) {
        m_channels.resize(other.m_channels.size());
        for (size_t i = 0; i < m_channels.size(); ++i) {
            merge(m_channels[i], other.m_channels[i]);
        }
        m_count += other.m_count;
    }
}

void ChannelStatistics::divide(std::span<const float> divisors)
{
    for (std::vector<Channel>* channels : {&m_channels, &m_marked}) {
        for (size_t i = 0; i < channels->size(); ++i) {
            const double by = divisors[i];
            const auto [range, sum, squares] = (*channels)[i];
            (*channels)[i] = {{range.low / by, range.high / by}, sum / by, squares / (by * by)};
        }
    }
}

ChannelStatistics ChannelStatistics::atMark() const
{
    ChannelStatistics earlier;
    earlier.m_channels = m_marked.empty() ? m_channels : m_marked;
    return earlier;
}

Tensor ChannelStatistics::averaged(double Channel::* total) const
{
    std::vector<float> result;
    result.reserve(m_channels.size());
    for (const Channel& channel : m_channels) {
        const auto mean = static_cast<float>(channel.*total / static_cast<double>(m_count));
        result.push_back(std::isfinite(mean) ? mean : 0);
    }
    return Tensor::of(result);
}

Tensor ChannelStatistics::means() const
{
    return averaged(&Channel::sum);
}

Tensor ChannelStatistics::meanSquares() const
{
    return averaged(&Channel::squares);
}

std::vector<float> ChannelStatistics::magnitudes() const
{
    std::vector<float> result;
    result.reserve(m_channels.size());
    for (const Channel& channel : m_channels) {
        result.push_back(static_cast<float>(std::max(-channel.range.low, channel.range.high)));
    }
    return result;
}

Range ChannelStatistics::range() const
{
    Channel all;
    for (const Channel& channel : m_channels) {
        merge(all, channel);
    }
    return all.range;
}

} // namespace bitpress
