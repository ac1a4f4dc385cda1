#pragma once

#include "engine/core/tensor.h"
#include "engine/metrics/intervals.h"

#include <optional>
#include <vector>

namespace bitpress {

/// A classifier's accuracy, as shares from 0 to 1.
struct Accuracy {
    Estimate top1;
    std::optional<Estimate> top5; ///< only with more than five classes
};

/// How a model's outputs compare with a reference's, and with the labels if there are any.
struct Quality {
    int64_t samples = 0;
    /// Over all floating-point outputs together, in decibels.
    Estimate sqnr;
    double maxAbsError = 0;
    /// The share of samples with the same top class; only if the first output is class scores.
    std::optional<Estimate> agreement;

    std::optional<Accuracy> accuracy;
    std::optional<Accuracy> referenceAccuracy;
    std::optional<Estimate> top1Change;
};

/// Sums up a classifier's hits, batch by batch.
class AccuracyMeter {
public:
    /// `scores` is [batch, classes].
    void add(const Tensor& scores, const std::vector<int64_t>& labels);
    /// Nothing until a labelled sample was added.
    std::optional<Accuracy> result() const;
    /// Whether each sample's top class was its label.
    const std::vector<bool>& hits() const { return m_hits; }

private:
    std::vector<bool> m_hits;
    int64_t m_top5Hits = 0;
    int64_t m_classes = 0;
};

/// Compares two models batch by batch, keeping a few numbers for each sample.
class QualityMeter {
public:
    /// `labels` may be empty.
    void add(const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate,
             int64_t samples, const std::vector<int64_t>& labels = {});
    Quality result() const;

private:
    void addEnergies(const Tensor& reference, const Tensor& candidate, int64_t samples);

    std::vector<double> m_signal;
    std::vector<double> m_noise;
    double m_maxAbsError = 0;
    std::optional<int64_t> m_agreeing;
    AccuracyMeter m_reference;
    AccuracyMeter m_candidate;
};

/// In decibels.
double sqnrOf(const Tensor& reference, const Tensor& candidate);

/// Whether a tensor has the form [samples, classes].
bool isClassScores(const Tensor& tensor, int64_t samples);

} // namespace bitpress
