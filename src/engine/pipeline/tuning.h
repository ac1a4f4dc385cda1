#pragma once

#include "engine/analysis/raising.h"
#include "engine/pipeline/trials.h"

namespace bitpress {

/// Looks for a plan within the budget after a tunable recipe's first plan has failed. Tries the
/// repairs that cost no speed, then raises the most sensitive layers to higher precision. The model
/// and the job must outlive it.
class Tuner {
public:
    /// If `heldOut` is empty, only `afterSlowdown` may be called.
    Tuner(const SourceModel& sourceModel, Plan first, const Samples& calibration,
          const Samples& heldOut, const std::shared_ptr<const Calibration>& earlier,
          const Job& job);

    /// The next plan after one that exceeded the budget; unset if no better plan remains.
    std::optional<Plan> afterLoss();
    /// The next plan after one that was no faster than float.
    std::optional<Plan> afterSlowdown();
    std::shared_ptr<const Calibration> calibrationFor(const Plan& plan);

private:
    Plan planFor(const Recipe& recipe) const;
    /// The recipe's measured loss in points, cached; see `Losses::lowestVariance`.
    double lossOf(const Recipe& recipe);
    std::vector<Sensitivity> scoresOf(const Plan& plan);
    /// Makes `repaired` the new `m_start` if its loss is lower.
    void adopt(const Recipe& repaired);
    void addRepairs();
    std::optional<Plan> raiseLayers();
    /// Makes the plan to export, restoring the requested slow repairs that the trials omit.
    Plan finish(const Recipe& recipe);

    const SourceModel& m_sourceModel;
    Plan m_first;
    const Job& m_job;
    std::optional<Trials> m_trials;
    bool m_hasCalibrationSamples;
    /// The base recipe, before layers are raised.
    Recipe m_start;
    /// The recipe last returned, as the trials measured it.
    Recipe m_last;
    double m_allowedLoss;
    bool m_triedRepairs = false;
    std::vector<RaisingStep> m_path;
    /// Indices in `m_path`: the step exported last, and the last whose export exceeded the budget.
    size_t m_step = 0;
    std::optional<size_t> m_refuted;
    std::vector<std::pair<Recipe, double>> m_losses;
};

} // namespace bitpress
