#include "engine/tasks/language_model/language_model.h"

#include "engine/metrics/answer.h"
#include "engine/tasks/divergence.h"

#include <cmath>

namespace bitpress {
namespace {

constexpr double highestLoss = 700; // its exponential still fits a double

const Metric* perplexityMetric()
{
    static const Metric metric{"perplexity", msg("Perplexity"), false,
                               Measure{"perplexity", msg("percent more perplexity")}, 2};
    return &metric;
}

/// On the float model's own text, perplexity is expected to grow by the exponential of the KL.
const Measure* perplexityByDivergence()
{
    static const Measure measure{
        .name = "kl",
        .title = msg("percent more perplexity (estimated from the KL divergence)"),
        .isStandIn = true,
        .isDivergence = true};
    return &measure;
}

double crossEntropyOf(std::span<const float> scores, int64_t label)
{
    const float highest = std::ranges::max(scores);
    double total = 0;
    for (const float score : scores) {
        total += std::exp(score - highest);
    }
    const double loss = std::log(total) + highest - scores[label];
    return std::isfinite(loss) ? std::min(loss, highestLoss) : highestLoss;
}

Estimate exponential(const Estimate& estimate, double minus = 0)
{
    return {std::exp(estimate.value) - minus, std::exp(estimate.low) - minus,
            std::exp(std::min(estimate.high, highestLoss)) - minus};
}

class PerplexityMeter : public LabelMeter {
public:
    using LabelMeter::LabelMeter;

    Scores result() const override
    {
        return hasLabels() ? Scores{{perplexityMetric(), exponential(meanOfRatios(m_main))}}
                           : Scores();
    }

protected:
    double addSample(int64_t /*sample*/, const std::vector<LabelledRow>& rows) override
    {
        double nats = 0;
        for (const auto& [scores, label] : rows) {
            nats += crossEntropyOf(scores, label);
        }
        return nats;
    }

    Estimate changeOf(const std::vector<Contribution>& differences,
                      const std::vector<Contribution>& /*reference*/) const override
    {
        return exponential(meanOfRatios(differences), 1);
    }
};

class LanguageModel : public ClassTask {
public:
    LanguageModel()
        : ClassTask({.name = "language_model",
                     .title = msg("Language model"),
                     .metrics = {perplexityMetric()},
                     .predictsNextToken = true,
                     .agreements = {agreementMetric(), klMetric()},
                     .standIn = perplexityByDivergence()})
    {
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<PerplexityMeter>(spec);
    }

    std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<DivergenceMeter>(spec, perplexityByDivergence(), 1);
    }

    void describe(const TaskSpec& /*spec*/, const SampleOutputs& sample,
                  Answer& answer) const override
    {
        answer.text = msg("%1 of %2 likeliest next tokens are the reference's")
                          .with(std::ssize(sample.rows) - sample.changedRows(), sample.rows.size());
    }
};

} // namespace

const Task* languageModelTask()
{
    static const LanguageModel instance;
    return &instance;
}

} // namespace bitpress
