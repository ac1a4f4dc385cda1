#include "engine/metrics/quality.h"

#include "engine/metrics/row_matching.h"

#include <algorithm>
#include <cmath>

namespace bitpress {

double sqnrOf(const Tensor& reference, const Tensor& candidate)
{
    QualityMeter meter;
    meter.add({reference}, {candidate}, {1});
    return meter.result().sqnr.value;
}

void QualityMeter::Sums::add(std::span<const float> expected, std::span<const float> actual)
{
    for (size_t i = 0; i < expected.size(); ++i) {
        const double wanted = expected[i];
        if (!std::isfinite(wanted) &&
            (wanted == actual[i] || (std::isnan(wanted) && std::isnan(actual[i])))) {
            continue; // a masked score that stayed masked
        }
        const double error = std::abs(actual[i] - wanted);
        signal += wanted * wanted;
        noise += error * error;
        absError += error;
        maxAbsError = std::max(maxAbsError, std::isnan(error) ? HUGE_VAL : error);
        ++count;
    }
}

void QualityMeter::Sums::add(const Sums& other)
{
    signal += other.signal;
    noise += other.noise;
    absError += other.absError;
    maxAbsError = std::max(maxAbsError, other.maxAbsError);
    count += other.count;
}

QualityMeter::QualityMeter(const TaskSpec& task)
    : m_task(task), m_reference(task.newMeter()), m_candidate(task.newMeter()),
      m_agreement(task.kind->newAgreementMeter(task)), m_actions(actionMetersFor(task))
{
}

void QualityMeter::addOutput(size_t index, const Tensor& reference, const Tensor& candidate,
                             const GroundTruth& groundTruth, int64_t first)
{
    const Tensor expectedTensor = reference.as(DType::Float32);
    const Tensor actualTensor = candidate.as(DType::Float32);
    const bool perToken = index < m_task.outputs.size() && m_task.outputs[index].perToken;
    for (const Row& row : rowsOf(reference.shape(), perToken, groundTruth)) {
        const auto expected = expectedTensor.values<float>().subspan(row.start, row.size);
        const auto actual = actualTensor.values<float>().subspan(row.start, row.size);
        const int64_t sample = first + row.sample;
        Sums sums;
        sums.add(expected, actual);
        m_outputs[index].add(sums);
        m_signal[sample] += sums.signal;
        m_noise[sample] += sums.noise;
    }
}

void QualityMeter::add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
                       const GroundTruth& groundTruth)
{
    const auto [reference, candidate, counts] = matchRows(m_task.outputs, expected, actual);
    int64_t count = std::ssize(m_signal);
    const int64_t first = groundTruth.placeAmong(count);
    m_signal.resize(count);
    m_noise.resize(count);
    const bool anyFloating = std::ranges::any_of(reference, isFloating, &Tensor::dtype);
    for (size_t i = 0; i < reference.size(); ++i) {
        if (isFloating(reference[i].dtype()) || !anyFloating) {
            addOutput(i, reference[i], candidate[i], groundTruth, first);
        }
    }
    for (size_t i = 0; i < m_actions.size(); ++i) {
        m_actions[i].add(reference.at(i), candidate.at(i), groundTruth);
    }
    if (!reference.empty()) {
        m_reference->add(expected, groundTruth);
        m_candidate->add(actual, groundTruth);
        m_agreement->add(expected, actual, groundTruth);
    }
}

void QualityMeter::settle(bool isFinal, const Job& job)
{
    m_reference->settle(isFinal, job);
    m_candidate->settle(isFinal, job);
}

Estimate QualityMeter::sqnrOver(const QualityMeter& other) const
{
    return energyRatio(other.m_noise, m_noise);
}

Quality QualityMeter::result() const
{
    Quality quality{.samples = std::ssize(m_signal),
                    .sqnr = energyRatio(m_signal, m_noise),
                    .agreements = m_agreement->result(),
                    .scores = m_candidate->result(),
                    .referenceScores = m_reference->result(),
                    .change = m_candidate->changeFrom(*m_reference)};
    for (const auto& [index, sums] : m_outputs) {
        quality.outputs.push_back(
            {index < m_task.outputs.size() ? m_task.outputs[index].name : std::to_string(index),
             decibels(sums.signal, sums.noise),
             sums.absError / static_cast<double>(std::max<int64_t>(sums.count, 1)),
             sums.maxAbsError});
        quality.maxAbsError = std::max(quality.maxAbsError, sums.maxAbsError);
    }
    std::ranges::transform(m_actions, std::back_inserter(quality.actions), &ActionMeter::result);
    return quality;
}

Estimate meanSimilarity(const std::vector<Contribution>& samples)
{
    Estimate mean = meanOfRatios(samples);
    mean.high = std::min(mean.high, std::max(mean.value, 1.0));
    return mean;
}

} // namespace bitpress
