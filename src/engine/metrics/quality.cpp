#include "engine/metrics/quality.h"

#include "engine/core/error.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

std::vector<int64_t> topClasses(const Tensor& scores)
{
    const Tensor floats = scores.as(DType::Float32);
    std::vector<int64_t> classes;
    for (int64_t sample = 0; sample < floats.shape()[0]; ++sample) {
        const std::span<float> row = floats.rows(sample, 1).values<float>();
        classes.push_back(std::ranges::max_element(row) - row.begin());
    }
    return classes;
}

} // namespace

double sqnrOf(const Tensor& reference, const Tensor& candidate)
{
    QualityMeter meter;
    meter.add({reference}, {candidate}, 1);
    return meter.result().sqnr.value;
}

bool isClassScores(const Tensor& tensor, int64_t samples)
{
    return isFloating(tensor.dtype()) && tensor.rank() == 2 && tensor.shape()[0] == samples &&
           tensor.shape()[1] >= 2;
}

void AccuracyMeter::add(const Tensor& scores, const std::vector<int64_t>& labels)
{
    const Tensor floats = scores.as(DType::Float32);
    m_classes = floats.shape().at(1);
    for (size_t sample = 0; sample < labels.size(); ++sample) {
        const std::span<float> row = floats.rows(static_cast<int64_t>(sample), 1).values<float>();
        const int64_t label = labels[sample];
        if (label < 0 || label >= m_classes) {
            throw std::out_of_range("a label is not among the model's classes");
        }
        // Quantized scores often tie; the lower class wins, as with argmax.
        int64_t ahead = std::isnan(row[label]) ? m_classes : 0;
        for (int64_t other = 0; other < m_classes; ++other) {
            ahead += row[other] > row[label] || (row[other] == row[label] && other < label) ? 1 : 0;
        }
        m_hits.push_back(ahead == 0);
        m_top5Hits += ahead < 5 ? 1 : 0;
    }
}

std::optional<Accuracy> AccuracyMeter::result() const
{
    if (m_hits.empty()) {
        return std::nullopt;
    }
    const int64_t total = std::ssize(m_hits);
    return Accuracy{proportion(std::ranges::count(m_hits, true), total),
                    m_classes > 5 ? std::optional(proportion(m_top5Hits, total)) : std::nullopt};
}

void QualityMeter::addEnergies(const Tensor& reference, const Tensor& candidate, int64_t samples)
{
    const Tensor expectedTensor = reference.as(DType::Float32);
    const Tensor actualTensor = candidate.as(DType::Float32);
    const std::span<float> expected = expectedTensor.values<float>();
    const std::span<float> actual = actualTensor.values<float>();
    const size_t first = m_signal.size() - samples;
    // Exact when the first axis is the batch; any other output is spread evenly over the samples.
    for (size_t sample = 0; std::cmp_less(sample, samples); ++sample) {
        double signal = 0;
        double noise = 0;
        const size_t end = expected.size() * (sample + 1) / samples;
        for (size_t i = expected.size() * sample / samples; i < end; ++i) {
            const double wanted = expected[i];
            if (!std::isfinite(wanted) &&
                (wanted == actual[i] || (std::isnan(wanted) && std::isnan(actual[i])))) {
                continue; // a masked score that stayed masked
            }
            const double error = actual[i] - wanted;
            signal += wanted * wanted;
            noise += error * error;
            m_maxAbsError = std::max(m_maxAbsError, std::isnan(error) ? HUGE_VAL : std::abs(error));
        }
        m_signal[first + sample] += signal;
        m_noise[first + sample] += noise;
    }
}

void QualityMeter::add(const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate,
                       int64_t samples, const std::vector<int64_t>& labels)
{
    if (!std::ranges::equal(reference, candidate, {}, &Tensor::shape, &Tensor::shape)) {
        throw workError(msg("The outputs differ in number or shape from the float model's."),
                        msg("If their sizes depend on the values, leave the layers that decide "
                            "them in float."));
    }
    m_signal.resize(m_signal.size() + samples);
    m_noise.resize(m_signal.size());
    const bool anyFloating = std::ranges::any_of(reference, isFloating, &Tensor::dtype);
    for (size_t i = 0; i < reference.size(); ++i) {
        if (isFloating(reference[i].dtype()) || !anyFloating) {
            addEnergies(reference[i], candidate[i], samples);
        }
    }

    if (!reference.empty() && isClassScores(reference[0], samples)) {
        const std::vector<int64_t> expected = topClasses(reference[0]);
        const std::vector<int64_t> actual = topClasses(candidate[0]);
        m_agreeing = m_agreeing.value_or(0);
        for (size_t sample = 0; sample < expected.size(); ++sample) {
            *m_agreeing += expected[sample] == actual[sample] ? 1 : 0;
        }
        m_reference.add(reference[0], labels);
        m_candidate.add(candidate[0], labels);
    }
}

Quality QualityMeter::result() const
{
    Quality quality{.samples = std::ssize(m_signal),
                    .sqnr = energyRatio(m_signal, m_noise),
                    .maxAbsError = m_maxAbsError,
                    .accuracy = m_candidate.result(),
                    .referenceAccuracy = m_reference.result()};
    if (m_agreeing) {
        quality.agreement = proportion(*m_agreeing, quality.samples);
    }
    if (quality.accuracy) {
        int64_t gained = 0;
        int64_t lost = 0;
        for (size_t i = 0; i < m_candidate.hits().size(); ++i) {
            gained += m_candidate.hits()[i] && !m_reference.hits()[i] ? 1 : 0;
            lost += !m_candidate.hits()[i] && m_reference.hits()[i] ? 1 : 0;
        }
        quality.top1Change = pairedChange(gained, lost, std::ssize(m_candidate.hits()));
    }
    return quality;
}

} // namespace bitpress
