#include "engine/tasks/classification/classification.h"

#include "engine/core/text.h"
#include "engine/metrics/answer.h"
#include "engine/tasks/class_scores.h"

#include <cmath>
#include <numeric>

namespace bitpress {
namespace {

const Metric* top1Metric()
{
    static const Metric metric{"top1", msg("Top-1"), true,
                               Measure{"top1", msg("points of top-1 lost")}};
    return &metric;
}

const Metric* top5Metric()
{
    static const Metric metric{"top5", msg("Top-5")};
    return &metric;
}

Estimate shareOfHits(const std::vector<Contribution>& samples)
{
    return proportion(std::ranges::count(samples, 1.0, &Contribution::numerator),
                      std::ssize(samples));
}

/// The softmax of the scores, or the scores themselves if they are already probabilities.
std::vector<double> probabilitiesOf(std::span<const float> scores)
{
    std::vector<double> shares(scores.begin(), scores.end());
    const auto [low, high] = std::ranges::minmax(shares);
    if (low >= 0 && std::abs(std::reduce(shares.begin(), shares.end()) - 1) < 0.02) {
        return shares;
    }
    double sum = 0;
    for (double& share : shares) {
        sum += share = std::exp(share - high);
    }
    for (double& share : shares) {
        share /= sum;
    }
    return shares;
}

/// Each sample is one hit or miss, so the confidence intervals can be those for proportions.
class ClassificationMeter : public AccuracyMeter {
public:
    using AccuracyMeter::AccuracyMeter;

    Scores result() const override
    {
        Scores scores = AccuracyMeter::result();
        if (scores.empty()) {
            return scores;
        }
        scores[0].estimate = shareOfHits(m_main);
        if (m_spec.takesImages) {
            scores = {{top1Metric(), scores[0].estimate}};
            if (m_spec.classCount > 5) {
                scores.push_back({top5Metric(), proportion(m_top5Hits, std::ssize(m_main))});
            }
        }
        return scores;
    }

protected:
    Estimate changeOf(const std::vector<Contribution>& differences,
                      const std::vector<Contribution>& /*reference*/) const override
    {
        return pairedChange(std::ranges::count(differences, 1.0, &Contribution::numerator),
                            std::ranges::count(differences, -1.0, &Contribution::numerator),
                            std::ssize(differences));
    }
};

class Classification : public ClassTask {
public:
    Classification()
        : ClassTask({.name = "classification",
                     .title = msg("Classification"),
                     .metrics = {top1Metric(), top5Metric(), accuracyMetric(), f1Metric()},
                     .labelUnit = LabelUnit::Sample,
                     .takesTextPairs = true,
                     .agreements = {agreementMetric()}})
    {
    }

    bool recognizes(const Signature& signature) const override
    {
        return classCountOf(signature, 2) > 0;
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<ClassificationMeter>(spec);
    }

    void describe(const TaskSpec& spec, const SampleOutputs& sample, Answer& answer) const override
    {
        const auto& [expected, actual] = sample.rows.at(0);
        const std::vector<double> before = probabilitiesOf(expected);
        const std::vector<double> after = probabilitiesOf(actual);
        const int64_t top = topClass(actual);
        answer.text = msg("%1 (%2%)").with(spec.className(top), formatFixed(100 * after[top], 1));
        answer.disagreement = answer.differs ? 1 : 0;
        for (size_t i = 0; i < after.size(); ++i) {
            answer.disagreement += std::abs(after[i] - before[i]) / 2;
        }
    }
};

} // namespace

const Task* classificationTask()
{
    static const Classification instance;
    return &instance;
}

} // namespace bitpress
