#pragma once

#include "engine/metrics/quality.h"

namespace bitpress {

/// How far one output of a file is from the float model's, beside how far the simulation's is.
struct OutputMatch {
    /// Above this many decibels, it is as good as float whatever the simulation gave.
    static constexpr double flawless = 50;

    std::string name;
    /// In decibels, with half the 95% interval of their difference.
    double simulatedSqnr = 0;
    double actualSqnr = 0;
    double uncertainty = 0;
    /// For integers and booleans, in place of those: of so many values, how many have changed.
    int64_t values = 0;
    int64_t simulatedChanges = 0;
    int64_t actualChanges = 0;

    bool holds() const;
    /// It does not hold, but the samples are too few to show that it would not on more.
    bool isUndecided() const;
    /// By more than chance explains on a few samples.
    bool isFarWorse() const;
    /// It is far worse, although the simulation is as good as float.
    bool isFilesOwnFault() const;
    Message summary() const;
};

/// Keeps the outputs apart, so that a large one cannot hide a wrong one.
class MatchMeter {
public:
    explicit MatchMeter(std::vector<TaskSpec::Output> outputs) : m_described(std::move(outputs)) {}

    void add(const std::vector<Tensor>& expected, const std::vector<Tensor>& simulated,
             const std::vector<Tensor>& actual, const GroundTruth& known);
    std::vector<OutputMatch> result() const;

private:
    struct Output {
        OutputMatch match;
        bool perToken = false;
        QualityMeter simulated;
        QualityMeter actual;
    };

    std::vector<TaskSpec::Output> m_described;
    std::vector<Output> m_outputs;
};

} // namespace bitpress
