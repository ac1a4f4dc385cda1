#pragma once

// What classification, token classification and language modelling share.

#include "engine/metrics/task.h"

namespace bitpress {

const Metric* accuracyMetric();
const Metric* f1Metric();
const Metric* agreementMetric();

/// The number of classes if the first output could be class scores of this rank; else 0.
int64_t classCountOf(const Signature& signature, size_t rank);

/// A task whose first output scores classes, for each sample or for each token.
class ClassTask : public Task {
public:
    using Task::Task;

    void fit(TaskSpec& spec, const Signature& signature, const ModelCard& card) const override;
    std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec& spec) const override;
};

/// Counts the samples or tokens at which two models have the same top class.
class TopClassMeter : public AgreementMeter {
public:
    explicit TopClassMeter(const TaskSpec& spec)
        : m_perToken(spec.kind->info().labelUnit != LabelUnit::Sample)
    {
    }

    void add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
             const GroundTruth& groundTruth) override;
    Scores result() const override;

protected:
    virtual void addRow(int64_t /*sample*/, std::span<const float> /*expected*/,
                        std::span<const float> /*actual*/)
    {
    }

private:
    bool m_perToken;
    std::vector<Contribution> m_same;
};

/// Goes through the labelled rows of class scores, a sample at a time.
class LabelMeter : public ScoreMeter {
public:
    explicit LabelMeter(TaskSpec spec) : m_spec(std::move(spec)) {}

    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override;

protected:
    struct LabelledRow {
        std::span<const float> scores;
        int64_t label = 0;
    };

    /// Returns the sum of the rows' hits or losses.
    virtual double addSample(int64_t sample, const std::vector<LabelledRow>& rows) = 0;

    TaskSpec m_spec;
};

/// Counts hits, and the positives that F1 needs.
class AccuracyMeter : public LabelMeter {
public:
    using LabelMeter::LabelMeter;

    Scores result() const override;

protected:
    double addSample(int64_t sample, const std::vector<LabelledRow>& rows) override;
    /// Adds a sample to `m_f1`. The default is per class; of two classes, only class 1 is positive.
    virtual void countPositives(int64_t sample, const std::vector<int64_t>& expected,
                                const std::vector<int64_t>& given);

    /// F1 as ratios: twice the true positives, over the expected plus the predicted positives.
    std::vector<Contribution> m_f1;
    int64_t m_top5Hits = 0;
};

} // namespace bitpress
