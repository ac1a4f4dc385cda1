#include "engine/tasks/translation/translation.h"

#include "engine/metrics/bootstrap_meter.h"
#include "engine/tasks/divergence.h"
#include "engine/tasks/edit_distance.h"
#include "engine/tasks/translation/ngram_scores.h"

namespace bitpress {
namespace {

constexpr int64_t wordsInSentence = 8;

std::vector<const Metric*> ngramMetrics()
{
    static const Metric chrf{.name = "chrf",
                             .title = Message::verbatim("chrF"),
                             .loss = Measure{"chrf", msg("points of chrF lost")},
                             .scale = 100};
    static const Metric bleu{.name = "bleu", .title = Message::verbatim("BLEU"), .scale = 100};
    return {&chrf, &bleu};
}

class NgramMeter : public BootstrapMeter {
public:
    NgramMeter() : BootstrapMeter(ngramMetrics()) {}

    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            if (const Annotation& truth = groundTruth.annotations[sample]; truth.isLabelled) {
                m_sentences.push_back(
                    NgramCounts::of(writtenText(outputs, sample), truth.texts.at(0)));
            }
        }
    }

protected:
    int64_t labelledSamples() const override { return std::ssize(m_sentences); }

    Statistic statistic() const override
    {
        return [this](std::span<const int> counts) {
            NgramCounts corpus;
            for (size_t i = 0; i < counts.size(); ++i) {
                corpus.add(m_sentences[i], counts[i]);
            }
            return std::vector{corpus.chrf(), corpus.bleu()};
        };
    }

private:
    std::vector<NgramCounts> m_sentences;
};

class Translation : public Task {
public:
    Translation()
        : Task({.name = "translation",
                .title = msg("Translation or summary"),
                .metrics = ngramMetrics(),
                .annotation = AnnotationKind::Reference,
                .agreements = {agreementMetric(), klMetric()},
                .standIn = lossByDivergence(),
                .answersInSample = wordsInSentence})
    {
    }

    void fit(TaskSpec& spec, const Signature& signature, const ModelCard& /*card*/) const override
    {
        fitEncoderDecoder(*this, spec, signature);
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& /*spec*/) const override
    {
        return std::make_unique<NgramMeter>();
    }

    std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<DivergenceMeter>(spec);
    }

    void describe(const TaskSpec& /*spec*/, const SampleOutputs& sample,
                  Answer& answer) const override
    {
        describeText(writtenText(sample.reference, sample.sample),
                     writtenText(sample.outputs, sample.sample), answer);
    }
};

} // namespace

const Task* translationTask()
{
    static const Translation instance;
    return &instance;
}

} // namespace bitpress
