#include "engine/metrics/actions.h"

#include "engine/core/error.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

constexpr size_t firstSamplesToKeep = 8;

double errorOf(float expected, float actual)
{
    return std::isfinite(actual) ? std::abs(double{actual} - expected) : HUGE_VAL;
}

void requireSameLength(size_t first, size_t second)
{
    if (first != second) {
        throw inputError(msg("An action chunk of %1 values cannot be compared with one of %2.",
                             "An action chunk of %1 value cannot be compared with one of %2.",
                             static_cast<int64_t>(first))
                             .with(first, second),
                         msg("Give demonstrated actions in the shape of the policy's output."));
    }
}

void postprocess(std::span<float> action, const ActionKey& key)
{
    double squares = 0;
    for (float& value : action) {
        if (key.gripper != ActionKey::Gripper::None) {
            value = value > 0 ? 1 : (key.gripper == ActionKey::Gripper::ZeroOne ? 0 : -1);
        }
        squares += double{value} * value;
    }
    if (std::sqrt(squares) < key.threshold) {
        std::ranges::fill(action, 0.0F);
    }
}

} // namespace

Tensor physicalActions(const Tensor& output, const ActionKey& key)
{
    const int64_t samples = output.shape().at(0);
    const int64_t steps = output.rank() > 2 ? output.shape()[1] : 1;
    const int64_t dimensions = output.count() / std::max<int64_t>(samples * steps, 1);
    Tensor actions = output.as(DType::Float32).clone().reshaped({samples, steps, dimensions});
    const std::span<float> values = actions.values<float>();
    for (size_t i = 0; i < values.size(); ++i) {
        values[i] = static_cast<float>((values[i] - key.offset[i % key.offset.size()]) /
                                       key.scale[i % key.scale.size()]);
    }
    for (size_t start = 0; start < values.size(); start += dimensions) {
        postprocess(values.subspan(start, dimensions), key);
    }
    return actions;
}

Contribution demonstrationError(std::span<const float> demonstrated, std::span<const float> actual)
{
    requireSameLength(demonstrated.size(), actual.size());
    Contribution error;
    for (size_t i = 0; i < demonstrated.size(); ++i) {
        if (!std::isnan(demonstrated[i])) {
            error.numerator += errorOf(demonstrated[i], actual[i]);
            error.denominator += 1;
        }
    }
    return error;
}

double ActionError::largest() const
{
    return largestByDimension.empty() ? 0 : std::ranges::max(largestByDimension);
}

double ActionMeter::Sums::add(std::span<const float> expected, std::span<const float> actual)
{
    requireSameLength(expected.size(), actual.size());
    requireSameLength(expected.size(), counts.empty() ? expected.size() : counts.size());
    errors.resize(expected.size());
    largest.resize(expected.size());
    counts.resize(expected.size());
    double total = 0;
    for (size_t i = 0; i < expected.size(); ++i) {
        if (!std::isnan(expected[i])) {
            const double error = errorOf(expected[i], actual[i]);
            errors[i] += error;
            largest[i] = std::max(largest[i], error);
            ++counts[i];
            total += error;
        }
    }
    return total;
}

ActionError ActionMeter::Sums::result(size_t dimensions) const
{
    const auto meanOver = [&](size_t first, size_t end, size_t stride) {
        double sum = 0;
        int64_t count = 0;
        for (size_t i = first; i < end; i += stride) {
            sum += errors[i];
            count += counts[i];
        }
        return count > 0 ? sum / static_cast<double>(count) : NAN;
    };
    ActionError error{.mean = meanOver(0, errors.size(), 1),
                      .largestByDimension = std::vector<double>(dimensions)};
    for (size_t dimension = 0; dimension < dimensions; ++dimension) {
        error.byDimension.push_back(meanOver(dimension, errors.size(), dimensions));
    }
    for (size_t i = 0; i < errors.size(); ++i) {
        double& most = error.largestByDimension[i % dimensions];
        most = std::max(most, largest[i]);
        if (i % dimensions == 0) {
            error.byStep.push_back(meanOver(i, i + dimensions, 1));
        }
    }
    return error;
}

void ActionMeter::add(const Tensor& reference, const Tensor& candidate,
                      const GroundTruth& groundTruth)
{
    const Tensor* demonstrated = groundTruth.actionsFor(m_output);
    const int64_t first = groundTruth.placeAmong(m_samples);
    const Tensor expected = physicalActions(reference, m_key);
    const Tensor actual = physicalActions(candidate, m_key);
    m_dimensions = std::max<size_t>(expected.shape()[2], 1);
    for (int64_t row = 0; row < expected.shape()[0]; ++row) {
        const auto chunkOf = [row](const Tensor& actions) {
            const std::span<float> values = actions.rows(row, 1).values<float>();
            return std::vector<float>(values.begin(), values.end());
        };
        Trajectory chunks{first + row, chunkOf(expected), chunkOf(actual)};
        const double error = m_fromReference.add(chunks.reference, chunks.candidate);
        if (demonstrated != nullptr) {
            chunks.demonstrated = chunkOf(*demonstrated);
            m_fromDemonstration.add(chunks.demonstrated, chunks.candidate);
            m_referenceFromDemonstration.add(chunks.demonstrated, chunks.reference);
        }
        const double flipSize = m_key.gripper == ActionKey::Gripper::MinusOneOne ? 2 : 1;
        m_flips.push_back(
            {chunks.sample, error / flipSize, static_cast<double>(chunks.reference.size())});
        if (error > m_worstError) {
            m_worstError = error;
            m_trajectories.resize(std::max<size_t>(m_trajectories.size(), 1));
            m_trajectories[0] = chunks;
        }
        if (m_trajectories.size() <= firstSamplesToKeep && !groundTruth.redrawnFrom) {
            m_trajectories.push_back(std::move(chunks));
        }
    }
}

ActionQuality ActionMeter::result() const
{
    ActionQuality quality{.name = m_key.name,
                          .dimensions = m_key.dimensions,
                          .fromReference = m_fromReference.result(m_dimensions),
                          .trajectories = m_trajectories};
    if (quality.dimensions.size() != m_dimensions) {
        quality.dimensions.clear();
        for (size_t i = 0; i < m_dimensions; ++i) {
            quality.dimensions.push_back(std::to_string(i));
        }
    }
    if (!m_fromDemonstration.counts.empty()) {
        quality.fromDemonstration = m_fromDemonstration.result(m_dimensions);
        quality.referenceFromDemonstration = m_referenceFromDemonstration.result(m_dimensions);
    }
    if (m_key.gripper != ActionKey::Gripper::None && !m_flips.empty()) {
        const Estimate rate = meanOfRatios(m_flips);
        quality.flipRate = {rate.value, std::max(rate.low, 0.0), std::min(rate.high, 1.0)};
    }
    return quality;
}

std::vector<ActionMeter> actionMetersFor(const TaskSpec& task)
{
    std::vector<ActionMeter> meters;
    meters.reserve(task.actions.size());
    for (const ActionKey& key : task.actions) {
        meters.emplace_back(key, meters.size());
    }
    return meters;
}

ActionChunk chunkOf(const Tensor& actions, int64_t sample, const ActionKey& key)
{
    const Tensor row = actions.rows(sample, 1).as(DType::Float32);
    const std::span<float> values = row.values<float>();
    ActionChunk chunk{key.name, key.dimensions, {values.begin(), values.end()}};
    if (const int64_t count = actions.shape().back(); std::ssize(chunk.dimensions) != count) {
        chunk.dimensions.clear();
        for (int64_t i = 0; i < count; ++i) {
            chunk.dimensions.push_back(std::to_string(i));
        }
    }
    return chunk;
}

} // namespace bitpress
