#pragma once

#include "engine/metrics/proxy.h"
#include "engine/metrics/quality.h"

namespace bitpress {

/// Whether a compressed model is still a good one.
struct Verdict {
    enum class Kind { Kept, Unchecked, Lost };

    Kind kind = Kind::Unchecked;
    /// In points; nothing if there is no limit.
    std::optional<double> budget;
    /// What decided it; nothing if it is unchecked.
    std::optional<Loss> loss;
    /// None of them was calibrated on.
    int64_t samples = 0;
};

/// Everything that is known of a compressed model's loss.
struct Losses {
    int64_t samples = 0;
    /// By the task's main metric, if the samples have labels.
    std::optional<Loss> labelled;
    /// The proxy metric for the first output, which is the one that labels judge.
    std::optional<Loss> estimated;
    /// That of the worst other output.
    std::optional<Loss> others;

    /// The figure that moves least from one set of samples to the next, for comparing candidates.
    Loss steadiest() const;
    /// Goes by the labels, unless they are too few to contradict the proxy metric.
    Verdict verdict(std::optional<double> budget) const;
};

/// Compares two models batch by batch, with and without labels.
class LossMeter {
public:
    explicit LossMeter(const TaskSpec& task) : m_quality(task), m_proxy(task) {}

    void add(const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate,
             const GroundTruth& groundTruth);
    Quality quality() const { return m_quality.result(); }
    Losses losses() const;

private:
    QualityMeter m_quality;
    ProxyMeter m_proxy;
};

} // namespace bitpress
