#include "engine/metrics/verdict.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Labels overrule the proxy once the budget equals this many answers: 500 answers for 1 point.
constexpr double answersInBudget = 5;

std::optional<Loss> labelledLossOf(const Quality& quality)
{
    if (!quality.change || quality.scores.empty() || !quality.scores[0].metric->loss) {
        return std::nullopt;
    }
    const Metric* metric = quality.scores[0].metric;
    const auto [value, low, high] = *quality.change;
    // Subtracting from zero gives no negative zero.
    return Loss{metric->higherIsBetter ? Estimate{0 - (100 * value), -100 * high, -100 * low}
                                       : Estimate{100 * value, 100 * low, 100 * high},
                &*metric->loss};
}

Loss worseOf(const std::optional<Loss>& first, const std::optional<Loss>& second)
{
    if (first && second) {
        return first->amount.value >= second->amount.value ? *first : *second;
    }
    return first ? *first : second.value_or(Loss());
}

} // namespace

Loss Losses::lowestVariance() const
{
    if (isUsers()) {
        return *labelled;
    }
    const bool countsAnswers = estimated && estimated->measure->isStandIn;
    return worseOf(labelled && !countsAnswers ? labelled : estimated, others);
}

Verdict Losses::verdict(std::optional<double> budget) const
{
    if (samples == 0) {
        return {.budget = budget};
    }
    const auto isOver = [&](const std::optional<Loss>& loss) {
        return loss && budget && loss->amount.value > *budget;
    };
    Loss loss = labelled.value_or(worseOf(estimated, others));
    if (!isUsers() && labelled && estimated && isOver(labelled) != isOver(estimated)) {
        const bool isOpen = labelled->amount.low <= *budget && *budget < labelled->amount.high;
        const bool areFew =
            static_cast<double>(samples * answersInSample) * *budget / 100 < answersInBudget;
        loss = isOpen && areFew ? *estimated : loss;
    }
    if (!isUsers() && isOver(others)) {
        loss = worseOf(loss, others);
    }
    if (hasUnjudgedSignal && !isOver(loss)) {
        return {.budget = budget, .samples = samples};
    }
    return {isOver(loss) ? Verdict::Kind::Lost : Verdict::Kind::Kept, budget, loss, samples};
}

void LossMeter::add(const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate,
                    const GroundTruth& groundTruth)
{
    m_quality.add(reference, candidate, groundTruth);
    m_proxy.add(reference, candidate, groundTruth);
}

Losses LossMeter::losses() const
{
    const Quality measured = quality();
    const std::optional<Loss> standIn = m_quality.agreement().standIn();
    Losses losses{measured.samples, labelledLossOf(measured), standIn};
    // In a text that is written token by token, one changed token changes all that follow.
    losses.answersInSample = m_task.writesText ? 1 : m_task.kind->info().answersInSample;
    losses.hasUnjudgedSignal = m_task.hasUnjudgedSignal();
    for (const auto& [output, loss] : m_proxy.result()) {
        if (standIn && std::ranges::count(m_task.readOutputs, output) > 0) {
            continue;
        }
        std::optional<Loss>& worst = output == 0 ? losses.estimated : losses.others;
        worst = worseOf(worst, loss);
    }
    return losses;
}

} // namespace bitpress
