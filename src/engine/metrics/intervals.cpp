#include "engine/metrics/intervals.h"

#include <algorithm>
#include <cmath>
#include <map>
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

Estimate medianOf(std::span<const double> values)
{
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    const auto n = static_cast<double>(sorted.size());
    const auto beyond =
        static_cast<size_t>(std::max(std::round((n - (z * std::sqrt(n))) / 2) - 1, 0.0));
    return {sorted.at(sorted.size() / 2), sorted[beyond], sorted[sorted.size() - 1 - beyond]};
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

Estimate meanOfRatios(std::span<const Contribution> contributions)
{
    std::map<int64_t, Contribution> sums; // by group
    for (const Contribution& part : contributions) {
        sums[part.group].numerator += part.numerator;
        sums[part.group].denominator += part.denominator;
    }
    std::erase_if(sums, [](const auto& entry) { return entry.second.denominator == 0; });
    const auto groups = static_cast<double>(sums.size());
    double value = 0;
    for (const auto& [group, sum] : sums) {
        value += sum.numerator / sum.denominator / groups;
    }
    std::map<int64_t, double> influences; // by sample
    for (const Contribution& part : contributions) {
        if (const auto found = sums.find(part.group); found != sums.end()) {
            const Contribution& sum = found->second;
            const double expected = part.denominator * sum.numerator / sum.denominator;
            influences[part.sample] += (part.numerator - expected) / sum.denominator / groups;
        }
    }
    double variance = 0;
    for (const auto& [sample, influence] : influences) {
        variance += influence * influence;
    }
    const auto n = static_cast<double>(influences.size());
    const double half = n < 2 ? 0 : z * std::sqrt(variance * n / (n - 1));
    return {value, value - half, value + half};
}

Estimate changeInRatio(std::span<const Contribution> before, std::span<const Contribution> after)
{
    std::vector<double> influences(before.size());
    double change = 0;
    for (const auto& [parts, sign] : {std::pair(before, -1.0), std::pair(after, 1.0)}) {
        const double ratio = meanOfRatios(parts).value;
        double total = 0;
        for (const Contribution& part : parts) {
            total += part.denominator;
        }
        change += sign * ratio;
        for (size_t i = 0; i < parts.size() && total > 0; ++i) {
            influences.at(i) +=
                sign * (parts[i].numerator - (ratio * parts[i].denominator)) / total;
        }
    }
    const double half = z * std::sqrt(std::inner_product(influences.begin(), influences.end(),
                                                         influences.begin(), 0.0));
    return {change, change - half, change + half};
}

Estimate withinShares(const Estimate& estimate)
{
    return {estimate.value, std::max(estimate.low, 0.0), std::min(estimate.high, 1.0)};
}

Estimate Bootstrap::estimate() const
{
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (const double draw : draws) {
        if (std::isfinite(draw)) {
            count += 1;
            sum += draw - value;
            squares += (draw - value) * (draw - value);
        }
    }
    const double half =
        count < 2 ? 0 : z * std::sqrt(std::max(squares - (sum * sum / count), 0.0) / (count - 1));
    return {value, value - half, value + half};
}

Estimate Bootstrap::changeFrom(const Bootstrap& reference, bool isRelative) const
{
    const double unit = isRelative ? std::max(std::abs(reference.value), 1e-30) : 1;
    Bootstrap change{(value - reference.value) / unit};
    for (size_t i = 0; i < std::min(draws.size(), reference.draws.size()); ++i) {
        change.draws.push_back((draws[i] - reference.draws[i]) / unit);
    }
    return change.estimate();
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

double relativeError(double sqnr)
{
    return std::pow(10, -sqnr / 20);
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
