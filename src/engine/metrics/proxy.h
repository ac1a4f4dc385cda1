#pragma once

// Label-free estimates of a task's loss. Each caps a sample's contribution at 1, so that a few
// outliers cannot dominate. docs/results.md checks the estimates against labels.

#include "engine/metrics/metric.h"
#include "engine/metrics/task.h"

#include <array>
#include <map>

namespace bitpress {

/// Converts a proxy metric from 0 to 1 into points lost, at `weight` points for each percent.
Estimate inPoints(const Estimate& share, double weight);
/// The points lost for each percent of `ClassShift`.
double weightOfClassShift(int64_t classes);

/// The mean of each row's squared error over its squared distance from the median row: like 1 - R².
class CentredError {
public:
    void add(int64_t sample, std::span<const float> expected, std::span<const float> actual);
    Estimate result() const;

private:
    struct Energies {
        int64_t sample = 0;
        double signal = 0;
        double noise = 0;
        /// The mean square of the reference row, without subtracting the centre.
        double power = 0;
    };

    void findCentre();
    void measureSignal(Energies& row, std::span<const float> expected) const;

    std::vector<Energies> m_rows;
    /// Buffers the first reference rows until there are enough to estimate the centre.
    std::vector<std::vector<float>> m_waiting;
    /// The median of each element; empty if the rows differ in size.
    std::optional<std::vector<float>> m_centre;
};

/// The squared Hellinger distance between two models' class probabilities. For a calibrated float
/// model and small errors it is about half the accuracy drop; it is 1 when both are confident and
/// disagree. Unlike a count of changed predictions, it responds to every near tie.
class ClassShift {
public:
    void add(int64_t sample, std::span<const float> expected, std::span<const float> actual);
    Estimate result() const;

private:
    static constexpr size_t mostClasses = 8;

    /// Both models' logits for the float model's top classes, in descending order.
    struct Leaders {
        int64_t sample = 0;
        size_t count = 0;
        std::array<float, mostClasses> expected{};
        std::array<float, mostClasses> actual{};
    };

    std::vector<Leaders> m_rows;
};

/// Accumulates a proxy loss for each output, batch by batch. Ignores padding.
class ProxyMeter {
public:
    explicit ProxyMeter(TaskSpec task) : m_task(std::move(task)) {}

    void add(const std::vector<Tensor>& floatOutputs, const std::vector<Tensor>& outputs,
             const GroundTruth& groundTruth);
    /// Keyed by output index. Omits a language model's logits, which the text itself labels.
    std::map<size_t, Loss> result() const;

private:
    struct Output {
        CentredError error;
        ClassShift shift;
        /// For integer and boolean outputs, the changed elements of each row. For a set of rows,
        /// those without a partner.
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
