#include "engine/metrics/histogram.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace bitpress {
namespace {

constexpr int droppedBits = 17; // of a float's 32
constexpr uint32_t keyCount = 1U << (32 - droppedBits);
constexpr uint32_t signBit = keyCount / 2;
constexpr uint32_t firstNonFiniteKey = 0x7F800000U >> droppedBits;

// Neighbouring values often fall in one bin (half of a ReLU's outputs are zero). Counting them in
// separate lanes spares the processor from waiting for its last store.
constexpr size_t lanes = 4;

double magnitudeAt(uint32_t key)
{
    return std::bit_cast<float>(key << droppedBits);
}

std::pair<float, float> finiteRange(std::span<const float> values)
{
    float low = std::numeric_limits<float>::infinity();
    float high = -low;
    for (const float value : values) {
        if (std::isfinite(value)) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    return {low, high};
}

} // namespace

void Histogram::add(std::span<const float> values)
{
    constexpr size_t mostAtOnce = std::numeric_limits<uint32_t>::max();
    for (; values.size() > mostAtOnce; values = values.subspan(mostAtOnce)) {
        add(values.first(mostAtOnce));
    }
    std::vector<std::array<uint32_t, lanes>> counts(keyCount);
    std::array<float, lanes> lows{};
    std::array<float, lanes> highs{};
    lows.fill(std::numeric_limits<float>::infinity());
    highs.fill(-lows[0]);
    const auto count = [&](size_t lane, float value) {
        ++counts[std::bit_cast<uint32_t>(value) >> droppedBits][lane];
        lows[lane] = std::min(lows[lane], value);
        highs[lane] = std::max(highs[lane], value);
    };
    const size_t whole = values.size() - (values.size() % lanes);
    for (size_t i = 0; i < whole; i += lanes) {
        count(0, values[i]);
        count(1, values[i + 1]);
        count(2, values[i + 2]);
        count(3, values[i + 3]);
    }
    for (const float value : values.subspan(whole)) {
        count(0, value);
    }
    std::pair range(std::ranges::min(lows), std::ranges::max(highs));
    if (!std::isfinite(range.first) || !std::isfinite(range.second)) {
        range = finiteRange(values);
    }
    if (range.first > range.second) {
        return;
    }
    m_min = m_count == 0 ? range.first : std::min<double>(m_min, range.first);
    m_max = m_count == 0 ? range.second : std::max<double>(m_max, range.second);

    std::vector<Entry> merged;
    auto old = m_entries.begin();
    for (uint32_t key = 0; key < keyCount; ++key) {
        int64_t total = 0;
        for (const uint32_t inLane : counts[key]) {
            total += key % signBit < firstNonFiniteKey ? inLane : 0;
        }
        m_count += total;
        if (old != m_entries.end() && old->key == key) {
            total += (old++)->count;
        }
        if (total > 0) {
            merged.push_back({key, total});
        }
    }
    m_entries = std::move(merged);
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
    BinnedValues even{m_min, m_max > m_min ? m_max : m_min + 1, std::vector<double>(binCount)};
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
