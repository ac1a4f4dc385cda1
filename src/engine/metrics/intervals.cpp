#include "engine/metrics/intervals.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace bitpress {
namespace {

constexpr double z = 1.959964; // the normal distribution's 97.5th percentile

} // namespace

Estimate proportion(int64_t hits, int64_t total)
{
    const auto n = static_cast<double>(total);
    const double share = static_cast<double>(hits) / n;
    const double shrink = 1 + (z * z / n);
    const double centre = (share + (z * z / (2 * n))) / shrink;
    const double half = z * std::sqrt((share * (1 - share) / n) + (z * z / (4 * n * n))) / shrink;
    return {share, std::clamp(centre - half, 0.0, share), std::clamp(centre + half, share, 1.0)};
}

Estimate pairedChange(int64_t gained, int64_t lost, int64_t total)
{
    // Half a sample is added to each of the four outcomes.
    const auto net = static_cast<double>(gained - lost);
    const auto n = static_cast<double>(total + 2);
    const double half = z * std::sqrt(static_cast<double>(gained + lost + 1) - (net * net / n)) / n;
    return {net / static_cast<double>(total), std::max(-1.0, (net / n) - half),
            std::min(1.0, (net / n) + half)};
}

double decibels(double signalEnergy, double noiseEnergy)
{
    if (noiseEnergy == 0) {
        return highestDecibels;
    }
    const double ratio = 10 * std::log10(signalEnergy / noiseEnergy);
    return std::isnan(ratio) ? -highestDecibels
                             : std::clamp(ratio, -highestDecibels, highestDecibels);
}

Estimate energyRatio(std::span<const double> signal, std::span<const double> noise)
{
    const double totalSignal = std::accumulate(signal.begin(), signal.end(), 0.0);
    const double totalNoise = std::accumulate(noise.begin(), noise.end(), 0.0);
    const double value = decibels(totalSignal, totalNoise);
    if (signal.size() < 2 || std::abs(value) == highestDecibels) {
        return {value, value, value};
    }
    double variance = 0; // of the natural logarithm of the ratio
    for (size_t i = 0; i < signal.size(); ++i) {
        variance += std::pow((signal[i] / totalSignal) - (noise[i] / totalNoise), 2);
    }
    const auto n = static_cast<double>(signal.size());
    const double half = z * std::sqrt(variance * n / (n - 1)) * 10 / std::numbers::ln10;
    return {value, value - half, value + half};
}

} // namespace bitpress
