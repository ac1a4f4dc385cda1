#pragma once

#include "engine/metrics/quality.h"

namespace bitpress {

/// One output's error against the float model, for the exported file and for its simulation.
struct OutputMatch {
    /// An SQNR in dB above which the output passes, whatever the simulation's SQNR is.
    static constexpr double flawless = 50;

    std::string name;
    /// In decibels. `uncertainty` is half the width of the 95% interval of their difference.
    double simulatedSqnr = 0;
    double actualSqnr = 0;
    double uncertainty = 0;
    /// Replace SQNR for integer and boolean outputs: all values, and those that differ from float.
    /// For a set of rows, they count the rows.
    int64_t values = 0;
    int64_t simulatedChanges = 0;
    int64_t actualChanges = 0;
    bool isCounted = false;
    /// See `Runner::choosesPrecision`.
    bool choosesPrecision = false;

    bool holds() const;
    /// The check fails, but by no more than the sampling uncertainty.
    bool isUndecided() const;
    /// The file is worse than the simulation by more than sampling noise explains.
    bool isFarWorse() const;
    /// The file is far worse although the simulation matches float, so the export is at fault.
    bool isFilesOwnFault() const;
    Message summary() const;
};

/// Matches each output separately, so that a large output cannot hide a wrong one.
class MatchMeter {
public:
    explicit MatchMeter(std::vector<TaskSpec::Output> outputs, bool choosesPrecision = false)
        : m_described(std::move(outputs)), m_choosesPrecision(choosesPrecision)
    {
    }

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
    bool m_choosesPrecision;
    std::vector<Output> m_outputs;
};

} // namespace bitpress
