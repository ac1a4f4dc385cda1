#include "engine/tasks/divergence.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// Points of chrF or of word error rate for each hundredth of a nat. Most changes of a token's
/// probability do not change which token is written.
constexpr double weightOfDivergence = 0.25;
/// In nats, for a token whose scores are not finite.
constexpr double highestDivergence = 100;

double divergenceOf(std::span<const float> expected, std::span<const float> actual)
{
    const float expectedPeak = std::ranges::max(expected);
    const float actualPeak = std::ranges::max(actual);
    double expectedTotal = 0;
    double actualTotal = 0;
    double weightedGaps = 0;
    for (size_t i = 0; i < expected.size(); ++i) {
        const float wanted = expected[i] - expectedPeak;
        const float given = actual[i] - actualPeak;
        const double share = std::exp(wanted);
        expectedTotal += share;
        actualTotal += std::exp(given);
        weightedGaps += share > 0 ? share * (wanted - given) : 0;
    }
    const double nats = (weightedGaps / expectedTotal) + std::log(actualTotal / expectedTotal);
    return nats < highestDivergence ? std::max(nats, 0.0) : highestDivergence;
}

} // namespace

const Metric* klMetric()
{
    static const Metric metric{.name = "kl",
                               .title = msg("KL divergence"),
                               .isShare = false,
                               .decimals = 4,
                               .asAgreement = msg("%1 nats for each token")};
    return &metric;
}

const Measure* lossByDivergence()
{
    static const Measure measure{.name = "token_divergence",
                                 .title = msg("points lost (estimated from the KL divergence)"),
                                 .isStandIn = true,
                                 .isDivergence = true};
    return &measure;
}

void fitEncoderDecoder(const Task& task, TaskSpec& spec, const Signature& signature)
{
    spec.classCount = classCountOf(signature, 3);
    if (!spec.writesText || spec.classCount == 0) {
        throw misfit(task, msg("That needs an encoder-decoder that was opened from its Hugging "
                               "Face folder."));
    }
}

DivergenceMeter::DivergenceMeter(const TaskSpec& spec)
    : DivergenceMeter(spec, lossByDivergence(), weightOfDivergence)
{
}

void DivergenceMeter::addRow(int64_t sample, std::span<const float> expected,
                             std::span<const float> actual)
{
    if (m_nats.empty() || m_nats.back().sample != sample) {
        m_nats.push_back({sample});
    }
    m_nats.back().numerator += divergenceOf(expected, actual);
    m_nats.back().denominator += 1;
}

Estimate DivergenceMeter::divergence() const
{
    Estimate mean = meanOfRatios(m_nats);
    mean.low = std::max(mean.low, 0.0);
    return mean;
}

Scores DivergenceMeter::result() const
{
    Scores scores = TopClassMeter::result();
    scores.push_back({klMetric(), divergence()});
    return scores;
}

std::optional<Loss> DivergenceMeter::standIn() const
{
    const auto points = [&](double nats) { return 100 * m_weight * std::expm1(nats); };
    const auto [value, low, high] = divergence();
    return Loss{Estimate{points(value), points(low), points(std::min(high, highestDivergence))},
                m_measure};
}

} // namespace bitpress
