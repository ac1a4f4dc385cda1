#pragma once

// A policy's errors, in the units that the robot receives.

#include "engine/metrics/answer.h"
#include "engine/metrics/intervals.h"
#include "engine/metrics/task.h"

namespace bitpress {

/// Returns [samples, steps, dimensions], unnormalized, with gripper commands binarized and actions
/// whose norm is below the key's threshold set to zero.
Tensor physicalActions(const Tensor& output, const ActionKey& key);

/// Absolute differences. An entry is NaN where there was nothing to compare.
struct ActionError {
    double mean = 0;
    std::vector<double> byDimension;
    std::vector<double> largestByDimension;
    /// The mean error at each step of the action chunk.
    std::vector<double> byStep;

    double largest() const;
};

/// One sample's action chunks, each [steps, dimensions].
struct Trajectory {
    /// The sample's index among the evaluated samples.
    int64_t sample = 0;
    std::vector<float> reference;
    std::vector<float> candidate;
    /// Empty if the samples have none; NaN after the episode's end.
    std::vector<float> demonstrated;
};

struct ActionQuality {
    std::string name;
    std::vector<std::string> dimensions;
    ActionError fromReference;
    /// Both are set if the samples have demonstrated actions.
    std::optional<ActionError> fromDemonstration;
    std::optional<ActionError> referenceFromDemonstration;
    /// For a binary gripper, the share of commands that differ from the reference's.
    std::optional<Estimate> flipRate;
    /// The sample with the largest error, then the first few. Never saved: they are user data.
    std::vector<Trajectory> trajectories;
};

/// Compares one output of two policies, batch by batch.
class ActionMeter {
public:
    ActionMeter(ActionKey key, size_t output) : m_key(std::move(key)), m_output(output) {}

    void add(const Tensor& reference, const Tensor& candidate, const GroundTruth& groundTruth);
    ActionQuality result() const;

private:
    /// Each vector is [steps, dimensions], accumulated over the samples.
    struct Sums {
        std::vector<double> errors;
        std::vector<double> largest;
        std::vector<int64_t> counts;

        /// Returns this chunk's total absolute error. Skips values where `expected` is NaN.
        double add(std::span<const float> expected, std::span<const float> actual);
        ActionError result(size_t dimensions) const;
    };

    ActionKey m_key;
    size_t m_output;
    int64_t m_samples = 0;
    size_t m_dimensions = 1;
    Sums m_fromReference;
    Sums m_fromDemonstration;
    Sums m_referenceFromDemonstration;
    /// The number of flipped gripper commands in each sample.
    std::vector<Contribution> m_flips;
    std::vector<Trajectory> m_trajectories;
    double m_worstError = -1;
};

/// One for each of a policy's outputs.
std::vector<ActionMeter> actionMetersFor(const TaskSpec& task);

/// One sample's absolute error against its demonstration, skipping NaN demonstrated values.
Contribution demonstrationError(std::span<const float> demonstrated, std::span<const float> actual);

/// `actions` are in physical units.
ActionChunk chunkOf(const Tensor& actions, int64_t sample, const ActionKey& key);

} // namespace bitpress
