#include "engine/quantization/channel_statistics.h"

#include "engine/core/lanes.h"
#include "engine/runtime/compute.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace bitpress {
namespace {

using Channel = ChannelStatistics::Channel;

constexpr int64_t fewestValuesInPart = 1 << 16;
constexpr int64_t mostParts = 16;

void merge(Channel& into, const Channel& more)
{
    into.range = {std::min(into.range.low, more.range.low),
                  std::max(into.range.high, more.range.high)};
    into.sum += more.sum;
    into.squares += more.squares;
}

/// SIMD accumulators. The lanes hold eight channels, or eight partial results of one channel.
struct Moments {
    std::array<float, laneCount> low{};
    std::array<float, laneCount> high{};
    std::array<float, laneCount> sum{};
    std::array<float, laneCount> squares{};

    /// Accumulates `count` runs of `width` values, which start `stride` apart.
    [[gnu::always_inline]] void add(const float* values, size_t width, size_t count, size_t stride)
    {
        FloatLanes lows = loadLanes(low.data());
        FloatLanes highs = loadLanes(high.data());
        FloatLanes sums = loadLanes(sum.data());
        FloatLanes sumsOfSquares = loadLanes(squares.data());
        for (size_t i = 0; i < count; ++i) {
            const FloatLanes some = loadLanes(values + (i * stride), width);
            lows = lower(lows, some);
            highs = higher(highs, some);
            sums += some;
            sumsOfSquares += some * some;
        }
        storeLanes(lows, low.data());
        storeLanes(highs, high.data());
        storeLanes(sums, sum.data());
        storeLanes(sumsOfSquares, squares.data());
    }

    Channel lane(size_t i) const { return {{low[i], high[i]}, sum[i], squares[i]}; }
};

BITPRESS_VECTORIZED void addRun(Channel& channel, std::span<const float> values)
{
    Moments moments;
    const size_t rest = values.size() % laneCount;
    moments.add(values.data(), laneCount, values.size() / laneCount, laneCount);
    moments.add(values.last(rest).data(), rest, rest > 0 ? 1 : 0, 0);
    for (size_t lane = 0; lane < laneCount; ++lane) {
        merge(channel, moments.lane(lane));
    }
}

/// `values` are [rows, channels].
BITPRESS_VECTORIZED void addRows(std::span<Channel> channels, std::span<const float> values)
{
    constexpr size_t rowsAtOnce = 8;
    constexpr size_t rowsSummedInFloat = 256;
    const size_t width = channels.size();
    const size_t rows = values.size() / width;
    std::vector<Moments> groups((width + laneCount - 1) / laneCount);
    for (size_t row = 0; row < rows;) {
        const size_t count = std::min(rowsAtOnce, rows - row);
        for (size_t first = 0; first < width; first += laneCount) {
            groups[first / laneCount].add(&values[(row * width) + first], width - first, count,
                                          width);
        }
        row += count;
        if (row % rowsSummedInFloat == 0 || row == rows) {
            for (size_t i = 0; i < width; ++i) {
                merge(channels[i], groups[i / laneCount].lane(i % laneCount));
            }
            std::ranges::fill(groups, Moments());
        }
    }
}

/// Reshapes to [outer, channels, inner], with `inner` 1 if the channels lie innermost in memory.
Tensor aroundAxis(const Tensor& values, int axis)
{
    const int64_t channels = values.shape()[axis];
    std::vector<int> order(values.rank());
    std::iota(order.begin(), order.end(), 0);
    std::rotate(order.begin() + axis, order.begin() + axis + 1, order.end());
    const Tensor channelsLast = values.permuted(order);
    const int64_t inner = channelsLast.isContiguous() ? 1 : contiguousStrides(values.shape())[axis];
    return (inner == 1 ? channelsLast : values)
        .reshaped({values.count() / channels / inner, channels, inner});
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
    const Tensor all = aroundAxis(values, static_cast<int>(axis));
    const int64_t outer = all.shape()[0];
    const auto inner = static_cast<size_t>(all.shape()[2]);
    // The parts, and the order in which they are summed, are the same on any number of threads.
    const int64_t partCount =
        std::clamp<int64_t>(values.count() / fewestValuesInPart, 1, std::min(outer, mostParts));
    std::vector parts(partCount, std::vector<Channel>(m_channels.size()));
    forEachInParallel(partCount, [&](int64_t part) {
        const int64_t first = outer * part / partCount;
        std::span<const float> rest =
            all.rows(first, (outer * (part + 1) / partCount) - first).values<float>();
        if (inner == 1) {
            addRows(parts[part], rest);
            return;
        }
        while (!rest.empty()) {
            for (Channel& channel : parts[part]) {
                addRun(channel, rest.first(inner));
                rest = rest.subspan(inner);
            }
        }
    });
    for (const std::vector<Channel>& part : parts) {
        for (size_t i = 0; i < part.size(); ++i) {
            merge(m_channels[i], part[i]);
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

void ChannelStatistics::select(std::span<const int64_t> indices)
{
    for (std::vector<Channel>* channels : {&m_channels, &m_marked}) {
        const std::vector<Channel> before = std::exchange(*channels, {});
        for (size_t i = 0; i < indices.size() && !before.empty(); ++i) {
            channels->push_back(before.at(indices[i]));
        }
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

void ChannelStatistics::clip(const Range& range)
{
    for (std::vector<Channel>* channels : {&m_channels, &m_marked}) {
        for (Channel& channel : *channels) {
            channel.range = channel.range.within(range);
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
