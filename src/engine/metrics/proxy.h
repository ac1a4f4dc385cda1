#pragma once

// Estimates of a task's loss that need no labels. Each gives every sample a figure of at most 1, so
// that a few huge ones cannot outweigh the rest. docs/results.md checks them against labels.

#include "engine/metrics/metric.h"
#include "engine/metrics/task.h"

#include <array>
#include <map>

namespace bitpress {

/// Each row's squared error over its squared distance from the typical row: the R² that is lost.
class CentredError {
public:
    void add(int64_t sample, std::span<const float> expected, std::span<const float> actual);
    Estimate result() const;

private:
    struct Energies {
        int64_t sample = 0;
        double signal = 0;
        double noise = 0;
        /// Without the centre removed.
        double power = 0;
    };

    void findCentre();
    void measureSignal(Energies& row, std::span<const float> expected) const;

    std::vector<Energies> m_rows;
    /// The first rows, until there are enough to find the centre.
    std::vector<std::vector<float>> m_waiting;
    /// The median of each element; empty if the rows differ in size.
    std::optional<std::vector<float>> m_centre;
};

/// The squared Hellinger distance between two models' class probabilities. If the float model's are
/// calibrated, that is about half the accuracy that small errors cost, and it is 1 for a changed
/// answer that both are sure of. Unlike a count of changed answers, every near tie adds to it.
class ClassShift {
public:
    void add(int64_t sample, std::span<const float> expected, std::span<const float> actual);
    Estimate result() const;

private:
    static constexpr size_t mostClasses = 8;

    /// The float model's best classes, the best first.
    struct Leaders {
        int64_t sample = 0;
        size_t count = 0;
        std::array<float, mostClasses> expected{};
        std::array<float, mostClasses> actual{};
    };

    std::vector<Leaders> m_rows;
};

/// Judges each output on its own, batch by batch. Padding never counts.
class ProxyMeter {
public:
    explicit ProxyMeter(TaskSpec task) : m_task(std::move(task)) {}

    /// The two lists have the same shapes.
    void add(const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate,
             const GroundTruth& groundTruth);
    /// By output. A language model's scores are left out, since any text labels them.
    std::map<size_t, Loss> result() const;

private:
    struct Output {
        CentredError error;
        ClassShift shift;
        /// For integers and truth values: the elements that changed.
        std::vector<Contribution> changes;
    };

    Loss lossOf(size_t index, const Output& output) const;

    TaskSpec m_task;
    int64_t m_samples = 0;
    std::map<size_t, Output> m_outputs;
};

/// The points that a task loses for each percent of `CentredError` in an output.
double weightOfCentredError(const TaskSpec& task, size_t output);

} // namespace bitpress
