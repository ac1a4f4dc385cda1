#include "engine/pipeline/tuning.h"

#include "engine/algorithms/adaround/adaround.h"
#include "engine/algorithms/channel_padding/channel_padding.h"
#include "engine/algorithms/equalization/equalization.h"
#include "engine/algorithms/equalization/gates.h"
#include "engine/algorithms/gptq/gptq.h"
#include "engine/analysis/layer_costs.h"
#include "engine/core/error.h"
#include "engine/runtime/compute.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bitpress {
namespace {

constexpr int64_t mostTuningSamples = 256;
/// Trials aim for this share of the budget, since the best of several has an optimistic loss.
constexpr double shareOfBudget = 0.7;
/// Bisection stops once it could save no more than this share of the cost.
constexpr double negligibleCost = 0.01;
/// Above the noise of a timing, which would otherwise choose among files that are as good.
constexpr double noticeableSpeedup = 1.04;
/// Decides where the timings are nearer than that, and whether GPTQ is worth its time.
constexpr double noticeablySmallerLoss = 0.8;

/// True for a failed computation, such as missing gradients, but not for cancellation or bad input.
bool isFailure(const Error& error)
{
    return error.kind() == Error::Kind::WorkFailed;
}

} // namespace

bool isForSpeed(const Plan& first, const Plan& plan)
{
    return first.recipe.tune && first.needsCalibration() &&
           plan.capabilities().weightOnlyKeepsSpeed &&
           std::ranges::any_of(plan.layers, std::bind_front(&Plan::runsOnInt8Kernel, &plan));
}

double expectedGainOfLearning(const Plan& plan)
{
    // Ranges and shifts can be learned, but little of the noise that GPTQ leaves; see results.md.
    return plan.needsCalibration() ? 8 : 1.25;
}

Tuner::Tuner(const SourceModel& sourceModel, Plan first, const Samples& calibration,
             const Samples& heldOut, const std::shared_ptr<const Calibration>& earlier,
             DeviceSession* device, const Job& job)
    : m_sourceModel(sourceModel), m_first(std::move(first)), m_job(job),
      m_hasCalibrationSamples(!calibration.empty()), m_start(m_first.recipe),
      m_allowedLoss(m_start.maxDrop.value_or(HUGE_VAL) * shareOfBudget),
      m_timeBudget(m_start.timeBudget)
{
    if (!heldOut.empty()) {
        m_trials.emplace(sourceModel, m_first, calibration,
                         heldOut.evaluationSubset(mostTuningSamples), earlier, job);
        m_trials->timeOn(device);
    }
    // Slow repairs would rerun for each candidate; GPTQ is cached only on unsmoothed layers.
    std::erase_if(m_start.repairs, [&](const Algorithm* repair) {
        return repair == adaRound() || learns(repair) ||
               (m_first.needsCalibration() && isSlow(repair));
    });
    m_last = m_start;
}

Plan Tuner::planFor(const Recipe& recipe) const
{
    return m_sourceModel.plan(recipe, m_first.backend);
}

std::shared_ptr<const Calibration> Tuner::calibrationFor(const Plan& plan)
{
    return m_trials ? m_trials->calibrationFor(plan) : nullptr;
}

double Tuner::lossOf(const Recipe& recipe)
{
    const auto known = std::ranges::find(m_losses, recipe, &std::pair<Recipe, double>::first);
    if (known != m_losses.end()) {
        return known->second;
    }
    const Losses losses = m_trials->measure(planFor(recipe), Trials::Extent::Loss).losses;
    const double sure = losses.labelled ? losses.labelled->amount.low : -HUGE_VAL;
    return m_losses.emplace_back(recipe, std::max(losses.lowestVariance().amount.value, sure))
        .second;
}

std::vector<Sensitivity> Tuner::scoresOf(const Plan& plan)
{
    try {
        return m_trials->score(plan);
    } catch (const Error& error) {
        if (!isFailure(error)) {
            throw;
        }
        m_job.note(msg("The layers cannot be scored, so the cheapest are raised first. %1")
                       .with(error.cause()));
        return {};
    }
}

void Tuner::adopt(const Recipe& repaired, double share)
{
    const double limit = lossOf(m_start) * share;
    try {
        m_start = lossOf(repaired) < limit ? repaired : m_start;
    } catch (const Error& error) {
        if (!isFailure(error)) {
            throw;
        }
        m_job.note(msg("A repair is left out. %1").with(error.cause()));
    }
}

void Tuner::raiseEarlyStages()
{
    const Plan start = planFor(m_start);
    const Graph& graph = m_sourceModel.normalized.graph;
    const std::vector<size_t> ends = earlyStagesOf(start, graph);
    if (ends.empty() || !isForSpeed(m_first, start) || !mayBeSlower(start, graph)) {
        return;
    }
    const auto speedupOf = [&](const Recipe& recipe) {
        return m_trials->speedupOn(1, planFor(recipe)); // which varies least
    };
    double fastest = speedupOf(m_start);
    Recipe recipe = m_start;
    for (const size_t end : ends) {
        for (const PlannedLayer& planned : std::span(start.layers).first(end)) {
            if (planned.scheme == Scheme::Int8Static) {
                recipe.raise({planned.name, Scheme::Int8WeightOnly,
                              msg("on its large maps, float kernels were faster")});
            }
        }
        const double speedup = speedupOf(recipe);
        if (speedup < fastest / noticeableSpeedup) {
            return;
        }
        if (speedup > fastest * noticeableSpeedup ||
            (speedup > fastest && lossOf(recipe) < lossOf(m_start) * noticeablySmallerLoss)) {
            fastest = speedup;
            m_start = recipe;
        }
    }
}

void Tuner::addRepairs()
{
    const auto with = [&](const Algorithm* repair) {
        Recipe recipe = m_start;
        recipe.repairs.insert(repair);
        return recipe;
    };
    if (m_first.needsCalibration()) {
        if (hasGates(m_sourceModel.normalized.graph)) {
            m_start.repairs.insert(channelPadding());
            adopt(with(gateScales()));
            raiseEarlyStages();
        }
        Recipe byEffect = m_start;
        byEffect.observer = {Observer::Method::Output};
        if (lossOf(m_start) > m_allowedLoss) {
            adopt(byEffect);
        }
    } else if (m_hasCalibrationSamples && m_first.hasLowBits()) {
        adopt(with(gptq()));
    }
}

bool Tuner::addGptq()
{
    Recipe rounded = m_start;
    if (!m_hasCalibrationSamples || m_first.recipe.repairs.contains(gptq()) ||
        !rounded.repairs.insert(gptq()).second) {
        return false;
    }
    adopt(rounded, noticeablySmallerLoss);
    return m_start == rounded;
}

std::optional<Plan> Tuner::raiseLayers()
{
    const auto startPasses = [&] { return !m_refuted && lossOf(m_start) <= m_allowedLoss; };
    // Raising a layer for the error of its weights costs size and speed, and GPTQ costs neither.
    if (m_path.empty() && !startPasses() && addGptq()) {
        m_refuted.reset();
    }
    if (startPasses()) {
        return finish(m_start);
    }
    if (m_path.empty()) {
        m_path = raisingPath(planFor(m_start),
                             {m_sourceModel.normalized, std::bind_front(&Tuner::planFor, this),
                              std::bind_front(&Tuner::scoresOf, this)});
    }
    // The last step is the float model, which loses nothing.
    size_t passing = m_path.size() - 1;
    // After a step passed the trials but failed its export, skip the next few steps too.
    size_t failing = m_refuted ? *m_refuted + ((passing - *m_refuted) / 8) : 0;
    const auto isWorthHalving = [&] {
        return passing - failing > std::max<size_t>(passing / 8, 1) ||
               (passing - failing > 1 &&
                m_path[failing].cost < m_path[passing].cost * (1 - negligibleCost));
    };
    while (isWorthHalving()) {
        const size_t middle = (failing + passing) / 2;
        (lossOf(m_path[middle].recipe) <= m_allowedLoss ? passing : failing) = middle;
    }
    m_step = passing;
    const Recipe& found = m_path[passing].recipe;
    return planFor(found).compressesAnything() ? std::optional(finish(found)) : std::nullopt;
}

Plan Tuner::finish(const Recipe& recipe)
{
    m_last = recipe;
    Recipe finished = recipe;
    finished.repairs.insert(m_first.recipe.repairs.begin(), m_first.recipe.repairs.end());
    // A shorter budget would give another pruned model than the trials have measured.
    finished.timeBudget = m_first.prunesByImportance() ? finished.timeBudget : m_timeBudget;
    return planFor(finished);
}

bool Tuner::isFastEnough(const Recipe& recipe)
{
    const Plan plan = planFor(recipe);
    if (!isForSpeed(m_first, plan) || !mayBeSlower(plan, m_sourceModel.normalized.graph)) {
        return true;
    }
    // Small kernels gain less from threads. Less work in no more time is still worth having.
    const double speedup = m_trials->speedupOn(threadCount(), plan);
    return speedup >= leastSpeedupOfTuned ||
           (speedup >= 1 && m_trials->speedupOn(1, plan) >= leastSpeedupOfTuned);
}

std::optional<Plan> Tuner::raiseLayersAndTime()
{
    std::optional<Plan> plan = raiseLayers();
    if (!plan || !m_first.learns() || isFastEnough(m_last)) {
        return plan;
    }
    m_allowedLoss = m_first.recipe.maxDrop.value_or(HUGE_VAL) * shareOfBudget;
    // int8 weights lose too little to be worth the time budget.
    const std::optional<Plan> slower = afterSlowdown();
    return slower ? std::optional(slower->withoutLearning()) : std::nullopt;
}

Plan Tuner::beforeLearning()
{
    m_triedRepairs = true;
    addRepairs();
    m_allowedLoss *= expectedGainOfLearning(m_first);
    const std::optional<Plan> plan = raiseLayersAndTime();
    return plan ? *plan : finish(m_start);
}

std::optional<Plan> Tuner::afterLoss(double loss)
{
    if (m_first.learns()) { // the export has shown how much learning gains
        m_timeBudget /= 2;
        m_allowedLoss =
            lossOf(m_last) * shareOfBudget * std::min(*m_first.recipe.maxDrop / loss, 1.0);
    }
    // Tighten the limit, since the export may have had labels or samples that the trials lack. But
    // a limit within the trials' noise would leave only the float model, so it has a floor.
    const double strictest = m_first.recipe.maxDrop.value_or(0) * shareOfBudget / 2;
    m_allowedLoss = std::max(std::min(m_allowedLoss, lossOf(m_last) * shareOfBudget), strictest);
    if (!std::exchange(m_triedRepairs, true)) {
        addRepairs();
    }
    if (m_step > 0 || m_start == m_last) {
        m_refuted = m_step;
    }
    return raiseLayersAndTime();
}

std::optional<Plan> Tuner::afterSlowdown()
{
    const bool mayGainByGates = m_trials && !m_start.repairs.contains(gateScales()) &&
                                hasGates(m_sourceModel.normalized.graph);
    if (!std::exchange(m_triedRepairs, true) && mayGainByGates) {
        m_start.repairs.insert({channelPadding(), gateScales()});
        raiseEarlyStages();
        return raiseLayers();
    }
    m_start.observer = m_first.recipe.observer;
    m_start.repairs.erase(gateScales());
    m_start.repairs.erase(channelPadding());
    const Plan slow = planFor(m_start);
    for (const PlannedLayer& planned : slow.layers) {
        if (activationsOf(planned.scheme) != Activations::Float) {
            m_start.raise({planned.name, Scheme::Int8WeightOnly,
                           msg("within the budget, int8 kernels were no faster than float")});
        }
    }
    m_path.clear();
    m_step = 0;
    m_refuted.reset();
    return m_trials ? raiseLayers() : finish(m_start);
}

} // namespace bitpress
