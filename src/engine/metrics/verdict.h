#pragma once

#include "engine/metrics/proxy.h"
#include "engine/metrics/quality.h"

namespace bitpress {

/// Whether a compressed model's accuracy loss is within the budget.
struct Verdict {
    enum class Kind { Kept, Unchecked, Lost };

    Kind kind = Kind::Unchecked;
    /// In points; nothing if there is no limit.
    std::optional<double> budget;
    /// The loss that decided the verdict; unset if `Unchecked`.
    std::optional<Loss> loss;
    /// The number of held-out samples behind the verdict.
    int64_t samples = 0;
};

/// All estimates of a compressed model's accuracy loss, with and without labels.
struct Losses {
    int64_t samples = 0;
    /// By the task's main metric, if the samples have labels.
    std::optional<Loss> labelled;
    /// The task's stand-in, or the proxy metric for the first output: what labels would judge.
    std::optional<Loss> estimated;
    /// The worst proxy metric among the remaining outputs.
    std::optional<Loss> others;
    /// See `TaskInfo::answersInSample`.
    int64_t answersInSample = 1;
    /// See `TaskSpec::hasUnjudgedSignal`. The other outputs can then refuse a model, but not pass
    /// it.
    bool hasUnjudgedSignal = false;

    /// Whether `labelled` is in the user's own metric. No proxy is in its units, so it alone
    /// counts.
    bool isUsers() const { return labelled && labelled->measure->users != nullptr; }
    /// The estimate with the least sampling variance, for comparing candidates.
    Loss lowestVariance() const;
    /// Uses the labelled loss, unless the labels are too few to contradict the proxy metric.
    Verdict verdict(std::optional<double> budget) const;
};

/// Compares two models batch by batch, with and without labels.
class LossMeter {
public:
    explicit LossMeter(const TaskSpec& task) : m_task(task), m_quality(task), m_proxy(task) {}

    void add(const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate,
             const GroundTruth& groundTruth);
    void settle(bool isFinal, const Job& job) { m_quality.settle(isFinal, job); }
    Quality quality() const { return m_quality.result(); }
    Losses losses() const;

private:
    TaskSpec m_task;
    QualityMeter m_quality;
    ProxyMeter m_proxy;
};

} // namespace bitpress
