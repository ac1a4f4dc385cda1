#include "engine/metrics/verdict.h"

namespace bitpress {
namespace {

/// Labels count for themselves once the budget is worth so many samples: 500 for one point.
constexpr double samplesInBudget = 5;

std::optional<Loss> labelledLossOf(const Quality& quality)
{
    static const std::map<Metric, Measure> byMetric{{Metric::Top1, Measure::Top1},
                                                    {Metric::Accuracy, Measure::Accuracy},
                                                    {Metric::Perplexity, Measure::Perplexity},
                                                    {Metric::ActionError, Measure::ActionError}};
    if (!quality.change || quality.scores.empty() || !byMetric.contains(quality.scores[0].metric)) {
        return std::nullopt;
    }
    const Metric metric = quality.scores[0].metric;
    const auto [value, low, high] = *quality.change;
    // Subtracting from zero gives no negative zero.
    return Loss{isShare(metric) ? Estimate{0 - (100 * value), -100 * high, -100 * low}
                                : Estimate{100 * value, 100 * low, 100 * high},
                byMetric.at(metric)};
}

Loss worseOf(const std::optional<Loss>& first, const std::optional<Loss>& second)
{
    if (first && second) {
        return first->amount.value >= second->amount.value ? *first : *second;
    }
    return first ? *first : second.value_or(Loss());
}

} // namespace

Loss Losses::steadiest() const
{
    const bool countsAnswers = estimated && estimated->measure == Measure::EstimatedAccuracy;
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
    if (labelled && estimated && isOver(labelled) != isOver(estimated)) {
        const bool isOpen = labelled->amount.low <= *budget && *budget < labelled->amount.high;
        const bool areFew = static_cast<double>(samples) * *budget / 100 < samplesInBudget;
        loss = isOpen && areFew ? *estimated : loss;
    }
    if (isOver(others)) {
        loss = worseOf(loss, others);
    }
    return {isOver(loss) ? Verdict::Kind::Lost : Verdict::Kind::Kept, budget, loss, samples};
}

void LossMeter::add(const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate,
                    const Truth& truth)
{
    m_quality.add(reference, candidate, truth); // first, since it checks the shapes
    m_standIn.add(reference, candidate, truth);
}

Losses LossMeter::losses() const
{
    const Quality measured = quality();
    Losses losses{measured.samples, labelledLossOf(measured)};
    for (const auto& [output, loss] : m_standIn.result()) {
        std::optional<Loss>& worst = output == 0 ? losses.estimated : losses.others;
        worst = worseOf(worst, loss);
    }
    return losses;
}

} // namespace bitpress
