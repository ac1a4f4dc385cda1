#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace bitpress {

/// A measured value with its 95% confidence interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// A share from 0 to 1, with Wilson's score interval.
Estimate proportion(int64_t hits, int64_t total);

/// The change in accuracy between two models on the same samples, with Agresti and Min's interval.
/// `gained` counts samples that only the second got right, `lost` those that only the first did.
Estimate pairedChange(int64_t gained, int64_t lost, int64_t total);

/// The median, with a distribution-free interval from order statistics.
Estimate medianOf(std::span<const double> values);

/// One sample's terms in a ratio of sums. Each `group` forms a separate ratio.
struct Contribution {
    int64_t sample = 0;
    double numerator = 0;
    double denominator = 0;
    int64_t group = 0;
};

/// The mean over groups of sum(numerator) / sum(denominator), with a delta-method interval. The
/// variance is clustered by sample, so the tokens of one text do not count as independent.
Estimate meanOfRatios(std::span<const Contribution> contributions);

/// The paired change in sum(numerator) / sum(denominator), from one contribution for each sample.
Estimate changeInRatio(std::span<const Contribution> before, std::span<const Contribution> after);

/// Clips the interval to the range from 0 to 1.
Estimate withinShares(const Estimate& estimate);

/// A statistic of the samples, and of bootstrap draws from them. It is NaN where it is undefined.
struct Bootstrap {
    double value = 0;
    std::vector<double> draws;

    /// The normal interval, which ignores the bias of draws that miss a rare class.
    Estimate estimate() const;
    /// The paired difference from `reference`, which must have the same draws. If `isRelative`, it
    /// is divided by the size of the reference's value.
    Estimate changeFrom(const Bootstrap& reference, bool isRelative) const;
};

/// Reported for identical outputs, in place of infinity, which JSON lacks.
constexpr double highestDecibels = 200;

double decibels(double signalEnergy, double noiseEnergy);
/// Converts an SQNR to noise amplitude over signal amplitude: 0.1 for 20 dB.
double relativeError(double sqnr);

/// sum(signal) / sum(noise) in decibels, from per-sample energies. The delta-method interval has
/// zero width for a single sample.
Estimate energyRatio(std::span<const double> signal, std::span<const double> noise);

} // namespace bitpress
