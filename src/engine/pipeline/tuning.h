#pragma once

#include "engine/analysis/raising.h"
#include "engine/pipeline/trials.h"

namespace bitpress {

/// Looks for a plan that keeps a goal's budget, once the goal's first choice has failed. It tries
/// the repairs that cost no speed, and then raises the layers that hurt. The arguments must outlive
/// it.
class Tuner {
public:
    /// `heldOut` may be empty; then it can only give up kernels that are slower than float.
    Tuner(const SourceModel& sourceModel, Plan first, const Samples& calibration,
          const Samples& heldOut, const std::shared_ptr<const Calibration>& earlier,
          const Job& job);

    /// The plan to export after the last one lost too much; nothing if no other could do better.
    std::optional<Plan> afterLoss();
    /// The same after the last one was no faster than float.
    std::optional<Plan> afterSlowdown();
    std::shared_ptr<const Calibration> calibrationFor(const Plan& plan);

private:
    Plan planFor(const Recipe& recipe) const;
    /// In points, by the steadiest figure.
    double lossOf(const Recipe& recipe);
    std::vector<Sensitivity> scoresOf(const Plan& plan);
    /// Takes it as the start if it loses less.
    void adopt(const Recipe& repaired);
    void addRepairs();
    std::optional<Plan> raiseLayers();
    /// With the slow repairs that the goal asked for, which the trials leave out.
    Plan finish(const Recipe& recipe);

    const SourceModel& m_sourceModel;
    Plan m_first;
    const Job& m_job;
    std::optional<Trials> m_trials;
    bool m_hasCalibrationSamples;
    /// What layers are raised from.
    Recipe m_start;
    /// The last that was handed out, as it was tried.
    Recipe m_last;
    double m_allowedLoss;
    bool m_triedRepairs = false;
    std::vector<RaisingStep> m_path;
    /// The step of that path that was exported last, and the last whose export was lost.
    size_t m_step = 0;
    std::optional<size_t> m_refuted;
    std::vector<std::pair<Recipe, double>> m_losses;
};

} // namespace bitpress
