#include "engine/metrics/histogram.h"

#include "engine/core/lanes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace bitpress {
namespace {

constexpr int droppedBits = 17; // low bits of a float that the bin key omits
constexpr uint32_t keyCount = 1U << (32 - droppedBits);
constexpr uint32_t signBit = keyCount / 2;
constexpr uint32_t firstNonFiniteKey = 0x7F800000U >> droppedBits;

// Neighbouring values often fall in one bin (half of a ReLU's outputs are zero). Separate counters
// for alternate values keep each increment from stalling on the previous store.
constexpr size_t lanes = 2;

double magnitudeAt(uint32_t key)
{
    return std::bit_cast<float>(key << droppedBits);
}

using Counts = std::array<uint32_t, lanes>;

/// The lowest and highest finite value; `low > high` if there is none.
struct Extremes {
    float low = std::numeric_limits<float>::infinity();
    float high = -low;
};

/// Adds to `counts`, which has an entry for each key.
BITPRESS_VECTORIZED Extremes countKeys(std::span<const float> values, Counts* counts)
{
    Extremes extremes;
    FloatLanes lows = FloatLanes{} + extremes.low;
    FloatLanes highs = -lows;
    const size_t whole = values.size() / laneCount * laneCount;
    for (const float* next = values.data(); next != values.data() + whole; next += laneCount) {
        const FloatLanes some = loadLanes(next);
        const FloatLanes finiteOrNan = some + (some * 0.0F);
        lows = lower(lows, finiteOrNan);
        highs = higher(highs, finiteOrNan);
#pragma GCC unroll 8
        for (size_t i = 0; i < laneCount; ++i) {
            uint32_t bits = 0;
            std::memcpy(&bits, next + i, sizeof(bits));
            ++counts[bits >> droppedBits][i % lanes];
        }
    }
    for (size_t i = 0; i < laneCount; ++i) {
        extremes = {std::min(extremes.low, lows[i]), std::max(extremes.high, highs[i])};
    }
    for (const float value : values.subspan(whole)) {
        ++counts[std::bit_cast<uint32_t>(value) >> droppedBits][0];
        if (std::isfinite(value)) {
            extremes = {std::min(extremes.low, value), std::max(extremes.high, value)};
        }
    }
    return extremes;
}

} // namespace

void Histogram::add(std::span<const float> values)
{
    constexpr size_t mostAtOnce = std::numeric_limits<uint32_t>::max();
    for (; values.size() > mostAtOnce; values = values.subspan(mostAtOnce)) {
        add(values.first(mostAtOnce));
    }
    thread_local std::vector<Counts> table(keyCount); // all zero between two calls
    Histogram added;
    added.m_entries.reserve(keyCount);
    const std::span<Counts> counts = table;
    const auto [low, high] = countKeys(values, counts.data());
    added.m_min = low;
    added.m_max = high;
    for (uint32_t key = 0; key < keyCount; ++key) {
        if (std::bit_cast<uint64_t>(counts[key]) != 0) {
            const int64_t total = std::reduce(counts[key].begin(), counts[key].end(), int64_t{0});
            counts[key] = {};
            if (key % signBit < firstNonFiniteKey) {
                added.m_entries.push_back({key, total});
                added.m_count += total;
            }
        }
    }
    add(added);
}

void Histogram::add(const Histogram& other)
{
    if (other.m_count == 0) {
        return;
    }
    m_min = m_count == 0 ? other.m_min : std::min(m_min, other.m_min);
    m_max = m_count == 0 ? other.m_max : std::max(m_max, other.m_max);
    m_count += other.m_count;
    std::vector<Entry> both(m_entries.size() + other.m_entries.size());
    std::ranges::merge(m_entries, other.m_entries, both.begin(), {}, &Entry::key, &Entry::key);
    m_entries.clear();
    for (const Entry& entry : both) {
        if (!m_entries.empty() && m_entries.back().key == entry.key) {
            m_entries.back().count += entry.count;
        } else {
            m_entries.push_back(entry);
        }
    }
}

std::vector<Histogram::Bin> Histogram::bins() const
{
    std::vector<Bin> result;
    result.reserve(m_entries.size());
    for (const auto& [key, count] : m_entries) {
        const uint32_t magnitude = key % signBit;
        const double inner = magnitudeAt(magnitude);
        const double outer = magnitude == 0 ? 0 : magnitudeAt(magnitude + 1);
        const bool negative = key >= signBit;
        result.push_back({std::clamp(negative ? -outer : inner, m_min, m_max),
                          std::clamp(negative ? -inner : outer, m_min, m_max),
                          static_cast<double>(count)});
    }
    std::ranges::sort(result, {}, &Bin::centre);
    return result;
}

double Histogram::quantile(double share) const
{
    double remaining = share * static_cast<double>(m_count);
    for (const Bin& bin : bins()) {
        if (remaining <= bin.count) {
            return std::lerp(bin.low, bin.high, remaining / bin.count);
        }
        remaining -= bin.count;
    }
    return m_max;
}

BinnedValues Histogram::evenBins(int binCount) const
{
    const double leastWidth = std::max(1.0, std::abs(m_min) * 1e-6); // large values absorb +1
    BinnedValues even{m_min, m_max > m_min ? m_max : m_min + leastWidth,
                      std::vector<double>(binCount)};
    const double perUnit = binCount / (even.high - even.low);
    for (const Bin& bin : bins()) {
        const double from = (bin.low - even.low) * perUnit;
        const double to = (bin.high - even.low) * perUnit;
        const int first = std::min(static_cast<int>(from), binCount - 1);
        const int last = std::min(static_cast<int>(to), binCount - 1);
        for (int i = first; i <= last; ++i) {
            const double overlap = std::min<double>(to, i + 1) - std::max<double>(from, i);
            even.counts[i] += first == last ? bin.count : bin.count * overlap / (to - from);
        }
    }
    return even;
}

} // namespace bitpress
