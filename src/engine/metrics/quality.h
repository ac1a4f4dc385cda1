#pragma once

#include "engine/metrics/actions.h"
#include "engine/metrics/task.h"

#include <map>

namespace bitpress {

/// How far one output is from the reference's.
struct OutputError {
    std::string name;
    /// In decibels.
    double sqnr = 0;
    double meanAbsError = 0;
    double maxAbsError = 0;
};

/// How a model's outputs compare with a reference's, and with the labels if there are any.
struct Quality {
    int64_t samples = 0;
    /// Over all floating-point outputs together, in decibels.
    Estimate sqnr;
    double maxAbsError = 0;
    std::vector<OutputError> outputs;
    /// How far the answers are the reference's; see `AgreementMeter`.
    Scores agreements;

    Scores scores;
    Scores referenceScores;
    /// The change in the main metric from the reference; see `ScoreMeter::changeFrom`.
    std::optional<Estimate> change;
    /// For a policy, one for each output.
    std::vector<ActionQuality> actions;
};

/// Compares two models batch by batch, keeping a few numbers per sample. Ignores padding.
class QualityMeter {
public:
    explicit QualityMeter(const TaskSpec& task = {});

    void add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
             const GroundTruth& groundTruth);
    /// See `ScoreMeter::settle`.
    void settle(bool isFinal, const Job& job);
    Quality result() const;
    const AgreementMeter& agreement() const { return *m_agreement; }
    /// This meter's SQNR minus that of `other`, in dB. Both must have seen the same samples.
    Estimate sqnrOver(const QualityMeter& other) const;

private:
    struct Sums {
        double signal = 0;
        double noise = 0;
        double absError = 0;
        double maxAbsError = 0;
        int64_t count = 0;

        void add(std::span<const float> expected, std::span<const float> actual);
        void add(const Sums& other);
    };

    void addOutput(size_t index, const Tensor& reference, const Tensor& candidate,
                   const GroundTruth& groundTruth, int64_t first);

    TaskSpec m_task;
    /// Signal and noise energy, for each sample.
    std::vector<double> m_signal;
    std::vector<double> m_noise;
    std::map<size_t, Sums> m_outputs;
    std::unique_ptr<ScoreMeter> m_reference;
    std::unique_ptr<ScoreMeter> m_candidate;
    std::unique_ptr<AgreementMeter> m_agreement;
    std::vector<ActionMeter> m_actions;
};

/// In decibels.
double sqnrOf(const Tensor& reference, const Tensor& candidate);

/// The mean similarity, with the interval's upper end capped at 1.
Estimate meanSimilarity(const std::vector<Contribution>& samples);

} // namespace bitpress
