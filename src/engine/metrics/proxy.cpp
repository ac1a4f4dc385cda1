#include "engine/metrics/proxy.h"

#include "engine/metrics/row_matching.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bitpress {
namespace {

constexpr size_t rowsForCentre = 64;
constexpr size_t fewestRowsForCentre = 3;
constexpr size_t mostWaitingValues = size_t{16} << 20;
/// For normally distributed values, this quantile of the squares is about the variance.
constexpr double typicalQuantile = 2.0 / 3;
/// Logits are scaled up if their median top-2 margin is below this, as after label smoothing.
constexpr double leastMedianMargin = 2;

// Points of the task's metric for each percent of a proxy metric, fitted to labelled losses.
constexpr double weightOfClassScores = 0.2;
constexpr double weightOfChangedIntegers = 0.2;

template <typename T>
T quantileOf(std::vector<T> values, double share)
{
    const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

/// A masked score, such as -inf, counts as 0.
float finiteOrZero(float value)
{
    return std::isfinite(value) ? value : 0;
}

std::vector<double> probabilitiesOf(std::span<const float> scores, double factor)
{
    const double highest = std::ranges::max(scores);
    std::vector<double> shares;
    for (const double score : scores) {
        shares.push_back(std::exp((score - highest) * factor));
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    std::ranges::transform(shares, shares.begin(), [total](double share) { return share / total; });
    return shares;
}

} // namespace

Estimate inPoints(const Estimate& share, double weight)
{
    // The weight tends to 1 as the proxy saturates, so a destroyed model loses 100 points.
    const auto points = [&](double value) {
        const double bounded = std::clamp(value, 0.0, 1.0);
        return 100 * bounded * std::lerp(weight, 1.0, bounded);
    };
    return {points(share.value), points(share.low), points(share.high)};
}

// 2 is exact for two calibrated classes. With more, part of the shift is among non-top classes.
double weightOfClassShift(int64_t classes)
{
    return 1 + (2 / static_cast<double>(std::min<int64_t>(classes, 4)));
}

void CentredError::add(int64_t sample, std::span<const float> expected,
                       std::span<const float> actual)
{
    Energies& row = m_rows.emplace_back(sample);
    for (size_t i = 0; i < expected.size(); ++i) {
        const bool isSame =
            expected[i] == actual[i] || (std::isnan(expected[i]) && std::isnan(actual[i]));
        const double error = isSame ? 0 : double{expected[i]} - actual[i];
        row.noise += error * error;
        row.power += double{finiteOrZero(expected[i])} * finiteOrZero(expected[i]);
    }
    row.noise /= static_cast<double>(expected.size());
    row.power /= static_cast<double>(expected.size());
    if (m_centre) {
        measureSignal(row, expected);
        return;
    }
    m_waiting.emplace_back(expected.begin(), expected.end());
    if (m_waiting.size() >=
        std::clamp(mostWaitingValues / expected.size(), fewestRowsForCentre, rowsForCentre)) {
        findCentre();
    }
}

void CentredError::findCentre()
{
    const size_t size = m_waiting.front().size();
    const bool areAlike =
        std::ranges::all_of(m_waiting, [&](const auto& row) { return row.size() == size; });
    std::vector<float>& centre = m_centre.emplace(areAlike ? size : 0);
    std::vector<float> column(m_waiting.size());
    const auto middle = column.begin() + (std::ssize(column) / 2);
    for (size_t i = 0; i < centre.size(); ++i) {
        std::ranges::transform(m_waiting, column.begin(),
                               [i](const auto& row) { return finiteOrZero(row[i]); });
        std::ranges::nth_element(column, middle);
        centre[i] = *middle;
    }
    for (size_t i = 0; i < m_waiting.size(); ++i) {
        measureSignal(m_rows[i], m_waiting[i]);
    }
    m_waiting.clear();
}

void CentredError::measureSignal(Energies& row, std::span<const float> expected) const
{
    const auto size = static_cast<double>(expected.size());
    const bool fitsCentre = m_centre->size() == expected.size();
    const double ownMean = fitsCentre ? 0
                                      : std::transform_reduce(expected.begin(), expected.end(), 0.0,
                                                              std::plus(), finiteOrZero) /
                                            size;
    for (size_t i = 0; i < expected.size(); ++i) {
        const double distance = finiteOrZero(expected[i]) - (fitsCentre ? (*m_centre)[i] : ownMean);
        row.signal += distance * distance / size;
    }
}

Estimate CentredError::result() const
{
    if (!m_waiting.empty()) {
        CentredError settled = *this;
        settled.findCentre();
        return settled.result();
    }
    std::vector<double> signals;
    for (const Energies& row : m_rows) {
        if (row.signal > 0) {
            signals.push_back(row.signal);
        }
    }
    const double typical = signals.empty() ? 0 : quantileOf(signals, typicalQuantile);
    std::vector<Contribution> ratios;
    ratios.reserve(m_rows.size());
    for (const Energies& row : m_rows) {
        // A constant output has no variance, so its error is normalized by its mean square.
        const double scale = signals.empty() ? row.power : std::max(row.signal, typical);
        const double ratio = row.noise == 0 ? 0 : row.noise / scale;
        ratios.push_back({row.sample, ratio < 1 ? ratio : 1, 1}); // 1 for NaN too
    }
    return meanOfRatios(ratios);
}

void ClassShift::add(int64_t sample, std::span<const float> expected, std::span<const float> actual)
{
    std::vector<size_t> order(expected.size());
    std::iota(order.begin(), order.end(), 0);
    Leaders row{sample, std::min(order.size(), mostClasses)};
    const auto end = order.begin() + static_cast<ptrdiff_t>(row.count);
    std::ranges::partial_sort(order, end, std::greater(), [&](size_t i) {
        return std::isnan(expected[i]) ? -HUGE_VALF : expected[i];
    });
    if (const auto answer = static_cast<size_t>(topClass(actual));
        std::find(order.begin(), end, answer) == end) {
        *(end - 1) = answer;
    }
    for (size_t i = 0; i < row.count; ++i) {
        row.expected[i] = expected[order[i]];
        row.actual[i] = actual[order[i]];
    }
    m_rows.push_back(row);
}

Estimate ClassShift::result() const
{
    std::vector<float> margins{};
    for (const Leaders& row : m_rows) {
        if (const float margin = row.expected[0] - row.expected[1]; margin > 0) {
            margins.push_back(margin);
        }
    }
    const double stretch =
        margins.empty() ? 1 : std::max(leastMedianMargin / quantileOf(margins, 0.5), 1.0);
    std::vector<Contribution> distances;
    distances.reserve(m_rows.size());
    for (const Leaders& row : m_rows) {
        const auto before = probabilitiesOf(std::span(row.expected).first(row.count), stretch);
        const auto after = probabilitiesOf(std::span(row.actual).first(row.count), stretch);
        const double overlap =
            std::inner_product(before.begin(), before.end(), after.begin(), 0.0, std::plus(),
                               [](double p, double q) { return std::sqrt(p * q); });
        if (!std::isnan(before[0])) {
            distances.push_back({row.sample, std::isnan(overlap) ? 1 : 1 - overlap, 1});
        }
    }
    return meanOfRatios(distances);
}

double weightOfCentredError(const TaskSpec& task, size_t output)
{
    if (output == 0 && task.classCount > 0) {
        return weightOfClassScores;
    }
    return task.kind->info().errorWeight;
}

void ProxyMeter::add(const std::vector<Tensor>& floatOutputs, const std::vector<Tensor>& outputs,
                     const GroundTruth& groundTruth)
{
    const auto [reference, candidate, counts] = matchRows(m_task.outputs, floatOutputs, outputs);
    const int64_t first = groundTruth.placeAmong(m_samples);
    for (size_t index = m_task.scoresNextTokens() ? 1 : 0; index < reference.size(); ++index) {
        if (index < m_task.outputs.size() && m_task.outputs[index].isSignal) {
            continue;
        }
        if (const auto set = counts.find(index); set != counts.end()) {
            if (const auto [rows, unmatched] = set->second; rows > 0) {
                m_outputs[index].changes.push_back(
                    {first, static_cast<double>(unmatched), static_cast<double>(rows)});
            }
            continue;
        }
        const Tensor expectedTensor = reference[index].as(DType::Float32);
        const Tensor actualTensor = candidate[index].as(DType::Float32);
        const bool perToken = index < m_task.outputs.size() && m_task.outputs[index].perToken;
        for (const Row& row : rowsOf(expectedTensor.shape(), perToken, groundTruth)) {
            if (row.size == 0) {
                continue;
            }
            const auto expected = expectedTensor.values<float>().subspan(row.start, row.size);
            const auto actual = actualTensor.values<float>().subspan(row.start, row.size);
            const int64_t sample = first + row.sample;
            Output& output = m_outputs[index];
            if (!isFloating(reference[index].dtype())) {
                const double changed =
                    std::inner_product(expected.begin(), expected.end(), actual.begin(), 0.0,
                                       std::plus(), std::not_equal_to());
                output.changes.push_back({sample, changed, static_cast<double>(row.size)});
                continue;
            }
            output.error.add(sample, expected, actual);
            if (index == 0 && m_task.classCount > 0) {
                output.shift.add(sample, expected, actual);
            }
        }
    }
}

Loss ProxyMeter::lossOf(size_t index, const Output& output) const
{
    if (!output.changes.empty()) {
        return {inPoints(meanOfRatios(output.changes), weightOfChangedIntegers)};
    }
    const Estimate error = inPoints(output.error.result(), weightOfCentredError(m_task, index));
    if (index == 0 && m_task.classCount > 0) {
        // Without a card, apparent logits may be regression outputs, so take the worse estimate.
        const Estimate shift =
            inPoints(output.shift.result(), weightOfClassShift(m_task.classCount));
        return {Estimate{std::max(shift.value, error.value), std::max(shift.low, error.low),
                         std::max(shift.high, error.high)},
                estimatedAccuracy()};
    }
    return {error, m_task.kind->info().errorMeasure};
}

std::map<size_t, Loss> ProxyMeter::result() const
{
    std::map<size_t, Loss> losses;
    for (const auto& [index, output] : m_outputs) {
        losses[index] = lossOf(index, output);
    }
    return losses;
}

} // namespace bitpress
