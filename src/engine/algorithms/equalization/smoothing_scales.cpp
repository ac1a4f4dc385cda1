#include "engine/algorithms/equalization/smoothing_scales.h"

#include "engine/quantization/int8.h"
#include "engine/runtime/aten.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace bitpress {
namespace {

/// The exponents (a, b) to try in: divisor = activation magnitude ^ a / weight magnitude ^ b.
constexpr std::array<std::pair<double, double>, 7> powers{
    {{0.25, 0}, {0.5, 0}, {0.75, 0}, {0.9, 0}, {0.25, 0.25}, {0.5, 0.5}, {0.75, 0.25}}};
constexpr double smallestShare = 1e-4;

/// [groups, outputs in a group, inputs in a group, taps]
at::Tensor grouped(const Tensor& weight, int64_t channels)
{
    const int64_t groups = channels / weight.shape()[1];
    return toAten(weight).reshape({groups, weight.shape()[0] / groups, weight.shape()[1], -1});
}

/// Replaces zeros by the median, and raises magnitudes that are far below the largest.
at::Tensor flooredMagnitudes(const at::Tensor& magnitudes)
{
    return magnitudes.where(magnitudes.gt(0), magnitudes.median())
        .maximum(magnitudes.max().mul(smallestShare));
}

/// Treats rounding errors as uniform and independent. Each reader's error counts as a share of its
/// output's energy.
class NoiseModel {
public:
    explicit NoiseModel(const SmoothingProblem& problem) : m_problem(problem)
    {
        for (const auto& [weight, input] : problem.readers) {
            const at::Tensor squares = toAten(input->meanSquares());
            const at::Tensor weights = grouped(weight, squares.numel());
            const at::Tensor columnEnergies = weights.square().sum({1, 3}).flatten();
            const at::Tensor energy = columnEnergies.dot(squares).clamp_min(1e-30);
            const at::Tensor largest = weights.abs().amax(3);
            m_readers.push_back({largest, squares.mul(weights.size(3)).div(energy)});
            const at::Tensor importance = columnEnergies.div(energy);
            const at::Tensor columns = largest.amax(1).flatten();
            m_importance = m_importance.defined() ? m_importance.add(importance) : importance;
            m_columns = m_columns.defined() ? m_columns.maximum(columns) : columns;
        }
    }

    /// The largest weight magnitude for each input channel.
    const at::Tensor& columns() const { return m_columns; }

    double noise(const at::Tensor& divisors, const std::vector<Range>& ranges) const
    {
        const double importance = m_importance.dot(divisors.square()).item().toDouble();
        double total = 0;
        for (const Range& range : ranges) {
            total += std::pow((range.high - range.low) / maxActivationCode, 2) * importance;
        }
        for (const auto& [largest, squares] : m_readers) {
            const at::Tensor factors = divisors.view({largest.size(0), 1, -1});
            const at::Tensor scales = largest.mul(factors).amax(2).div(m_problem.weightLimit);
            const at::Tensor inputs = squares.div(divisors.square()).view({largest.size(0), -1});
            total += scales.square().sum(1).dot(inputs.sum(1)).item().toDouble();
        }
        return total;
    }

private:
    struct Reader {
        at::Tensor largest; ///< the weight's largest magnitude over the taps
        at::Tensor squares; ///< the input's mean squares × taps / the output's energy
    };

    const SmoothingProblem& m_problem;
    std::vector<Reader> m_readers;
    at::Tensor m_importance;
    at::Tensor m_columns;
};

/// The channel statistics of the problem's values, from all samples or from their first half.
class Observed {
public:
    Observed(const SmoothingProblem& problem, bool firstHalf)
    {
        for (const SmoothingProblem::Rounded& value : problem.values) {
            m_values.push_back(firstHalf ? value.channels->atMark() : *value.channels);
            const at::Tensor widths = toAten(Tensor::of(m_values.back().magnitudes()));
            m_magnitudes = m_magnitudes.defined() ? m_magnitudes.maximum(widths) : widths;
        }
        m_magnitudes = flooredMagnitudes(m_magnitudes);
    }

    /// Per-channel divisors, normalized so that the largest magnitude of any channel is unchanged.
    at::Tensor divisors(double power, const at::Tensor& weightFactors) const
    {
        const at::Tensor raw = m_magnitudes.pow(power).div(weightFactors);
        return raw.mul(m_magnitudes.div(raw).max().div(m_magnitudes.max()));
    }

    Range rangeOf(size_t value, const at::Tensor& divisors) const
    {
        ChannelStatistics divided = m_values[value];
        divided.divide(fromAten(divisors).values<float>());
        return divided.range();
    }

private:
    std::vector<ChannelStatistics> m_values;
    at::Tensor m_magnitudes;
};

at::Tensor roundedUpToCodes(const at::Tensor& values)
{
    const at::Tensor step = values.max().div(maxActivationCode);
    return values.div(step).ceil_().clamp_(1, maxActivationCode).mul_(step);
}

/// Widens each end of `range` as far as `needed` went beyond `expected`.
Range withRoom(const Range& range, const Range& expected, const Range& needed)
{
    const double width = expected.high - expected.low;
    const double proportion = width > 0 ? (range.high - range.low) / width : 1;
    return {range.low + ((needed.low - expected.low) * proportion),
            range.high + ((needed.high - expected.high) * proportion)};
}

} // namespace

SmoothingScales findSmoothingScales(const SmoothingProblem& problem)
{
    const Observed all(problem, false);
    const Observed half(problem, true);
    const NoiseModel model(problem);
    const at::Tensor columns = flooredMagnitudes(model.columns());
    std::vector<Range> ranges;
    std::ranges::transform(problem.values, std::back_inserter(ranges),
                           &SmoothingProblem::Rounded::range);
    const double before = model.noise(columns.new_ones(columns.sizes()), ranges);
    SmoothingScales best;
    for (const auto& [ofInputs, ofWeights] : powers) {
        if (problem.keepsWidest && ofWeights > 0) {
            continue;
        }
        at::Tensor divisors = all.divisors(ofInputs, columns.pow(ofWeights));
        at::Tensor trial = half.divisors(ofInputs, columns.pow(ofWeights));
        if (problem.roundsDivisors) {
            divisors = roundedUpToCodes(divisors);
            trial = roundedUpToCodes(trial);
        }
        for (size_t i = 0; i < ranges.size(); ++i) {
            ranges[i] =
                withRoom(all.rangeOf(i, divisors), half.rangeOf(i, trial), all.rangeOf(i, trial));
        }
        const double gain = 10 * std::log10(before / model.noise(divisors, ranges));
        if (std::isfinite(gain) && gain > best.gain) {
            const Tensor chosen = fromAten(divisors);
            best = {{chosen.values<float>().begin(), chosen.values<float>().end()}, ranges, gain};
        }
    }
    return best;
}

} // namespace bitpress
