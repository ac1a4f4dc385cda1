#pragma once

#include "engine/analysis/raising.h"
#include "engine/pipeline/trials.h"

namespace bitpress {

/// Raised layers between int8 ones cost accuracy and size, so a tuned plan must reach this speedup.
constexpr double leastSpeedupOfTuned = 1.1;

/// Whether a tuned plan should give up its int8 kernels if they are no faster than float.
bool isForSpeed(const Plan& first, const Plan& plan);
/// By what factor learning is expected to lower the plan's loss.
double expectedGainOfLearning(const Plan& plan);

/// Looks for a plan within the budget after a tunable recipe's first plan has failed. Tries the
/// repairs that cost no speed, then raises the most sensitive layers to higher precision. The model
/// and the job must outlive it.
class Tuner {
public:
    /// If `heldOut` is empty, only `afterSlowdown` may be called.
    Tuner(const SourceModel& sourceModel, Plan first, const Samples& calibration,
          const Samples& heldOut, const std::shared_ptr<const Calibration>& earlier,
          DeviceSession* device, const Job& job);

    /// The plan to begin with if the recipe learns, which takes too long to try out on each.
    Plan beforeLearning();
    /// The next plan after one that lost so many points, over the budget; unset if no better
    /// remains.
    std::optional<Plan> afterLoss(double loss);
    /// The next plan after one that was no faster than float.
    std::optional<Plan> afterSlowdown();
    std::shared_ptr<const Calibration> calibrationFor(const Plan& plan);

private:
    Plan planFor(const Recipe& recipe) const;
    /// The recipe's measured loss in points, cached; see `Losses::lowestVariance`.
    double lossOf(const Recipe& recipe);
    std::vector<Sensitivity> scoresOf(const Plan& plan);
    /// Makes `repaired` the new `m_start` if its loss is below that share of the present one.
    void adopt(const Recipe& repaired, double share = 1);
    void addRepairs();
    /// Whether GPTQ was added to `m_start`. It is slow, so it has to lower the loss noticeably.
    bool addGptq();
    /// Leaves as many of the first stages in float as makes the model fastest.
    void raiseEarlyStages();
    /// Whether the trials find the recipe's int8 kernels to be worth their loss.
    bool isFastEnough(const Recipe& recipe);
    /// `raiseLayers`, but falls back to int8 weights before any learning if those are as fast.
    std::optional<Plan> raiseLayersAndTime();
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
    /// In minutes, for the next plan that learns.
    double m_timeBudget;
    std::vector<RaisingStep> m_path;
    /// Indices in `m_path`: the step exported last, and the last whose export exceeded the budget.
    size_t m_step = 0;
    std::optional<size_t> m_refuted;
    std::vector<std::pair<Recipe, double>> m_losses;
};

} // namespace bitpress
