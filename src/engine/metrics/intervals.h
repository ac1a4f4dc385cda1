#pragma once

#include <cstdint>
#include <span>

namespace bitpress {

/// A measured value with its 95% confidence interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// A share from 0 to 1, with Wilson's score interval.
Estimate proportion(int64_t hits, int64_t total);

/// The change in a share between two models on the same samples, from the samples that only the
/// second got right and those that only the first did. Agresti and Min's interval.
Estimate pairedChange(int64_t gained, int64_t lost, int64_t total);

/// With an interval between two of the values, which assumes nothing of their distribution.
Estimate medianOf(std::span<const double> values);

/// What one sample adds to the two sums of a ratio. Ratios are told apart by `group`.
struct Contribution {
    int64_t sample = 0;
    double numerator = 0;
    double denominator = 0;
    int64_t group = 0;
};

/// The mean over the groups of each one's ratio of sums, with the delta method's interval. Samples
/// are the units of chance, so that the tokens of one text do not count as independent.
Estimate meanOfRatios(std::span<const Contribution> contributions);

/// Reported for identical outputs, in place of infinity, which JSON lacks.
constexpr double highestDecibels = 200;

double decibels(double signalEnergy, double noiseEnergy);
/// The noise's amplitude over the signal's: 0.1 for 20 dB.
double relativeError(double sqnr);

/// The ratio of the sums, in decibels, from each sample's energies. The delta method gives the
/// interval, which has no width for a single sample.
Estimate energyRatio(std::span<const double> signal, std::span<const double> noise);

} // namespace bitpress
