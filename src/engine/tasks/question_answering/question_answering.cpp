#include "engine/tasks/question_answering/question_answering.h"

#include "engine/core/text.h"
#include "engine/core/unicode.h"
#include "engine/metrics/answer.h"
#include "engine/metrics/proxy.h"
#include "engine/tasks/class_scores.h"

#include <cctype>
#include <cmath>

namespace bitpress {
namespace {

/// In tokens, as in BERT's own evaluation.
constexpr size_t longestAnswer = 30;

std::vector<const Metric*> answerMetrics()
{
    static const Metric exact{"exact_match", msg("Exact match")};
    return {f1Metric(), &exact};
}

const Metric* answerAgreement()
{
    static const Metric metric{.name = "answer_agreement",
                               .title = msg("Same answers"),
                               .asAgreement = msg("%1 of answers are the same")};
    return &metric;
}

/// The best span of one window.
struct Extract {
    std::string text;
    /// The start's logit plus the end's, and the same at the first token, which stands for no
    /// answer.
    float score = -HUGE_VALF;
    float abstention = 0;
};

Extract extractOf(const std::vector<Tensor>& outputs, const Annotation& window, int64_t sample)
{
    const Tensor startRow = floatsOfSample(outputs[0], sample);
    const Tensor endRow = floatsOfSample(outputs[1], sample);
    const std::span<const float> starts = startRow.values<float>();
    const std::span<const float> ends = endRow.values<float>();
    const std::vector<TextSpan>& spans = window.spans;
    const auto isInPassage = [&](size_t token) { return spans[token].end > spans[token].start; };
    Extract best{.abstention = starts[0] + ends[0]};
    TextSpan bytes;
    for (size_t first = 0; first < spans.size(); ++first) {
        for (size_t last = first; last < std::min(first + longestAnswer, spans.size()); ++last) {
            if (isInPassage(first) && isInPassage(last) &&
                starts[first] + ends[last] > best.score) {
                best.score = starts[first] + ends[last];
                bytes = {spans[first].start, spans[last].end};
            }
        }
    }
    best.text = trimmed(window.passage.substr(bytes.start, bytes.end - bytes.start));
    return best;
}

std::string answerAmong(const std::vector<Extract>& windows, bool mayAbstain)
{
    const Extract best = std::ranges::max(windows, {}, &Extract::score);
    const float abstention = std::ranges::min(windows, {}, &Extract::abstention).abstention;
    return mayAbstain && abstention > best.score ? "" : best.text;
}

/// The words that SQuAD compares: in lower case, without ASCII punctuation and English articles.
std::vector<std::string> comparedWords(const std::string& answer)
{
    std::string text = foldCase(answer);
    std::erase_if(text,
                  [](unsigned char letter) { return letter < 128 && std::ispunct(letter) != 0; });
    std::vector<std::string> words = split(withoutPunctuation(text, text), ' ');
    std::erase_if(words, [](const std::string& word) {
        return word.empty() || word == "a" || word == "an" || word == "the";
    });
    return words;
}

double wordF1(std::vector<std::string> first, std::vector<std::string> second)
{
    std::ranges::sort(first);
    std::ranges::sort(second);
    std::vector<std::string> shared;
    std::ranges::set_intersection(first, second, std::back_inserter(shared));
    const auto total = static_cast<double>(first.size() + second.size());
    return total == 0 ? 1 : 2 * static_cast<double>(shared.size()) / total;
}

class AnswerMeter : public ScoreMeter {
public:
    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            const Annotation& truth = groundTruth.annotations[sample];
            const auto windows = m_windows.add(truth.part, extractOf(outputs, truth, sample));
            if (windows.empty() || !truth.isLabelled) {
                continue;
            }
            const auto given = comparedWords(answerAmong(windows, truth.mayAbstain));
            double f1 = 0;
            bool isExact = false;
            for (const std::string& answer : truth.texts) {
                f1 = std::max(f1, wordF1(comparedWords(answer), given));
                isExact = isExact || comparedWords(answer) == given;
            }
            m_main.push_back({std::ssize(m_main), f1, 1});
            m_exact += isExact ? 1 : 0;
        }
    }

    Scores result() const override
    {
        return hasLabels() ? Scores{{answerMetrics()[0], withinShares(meanOfRatios(m_main))},
                                    {answerMetrics()[1], proportion(m_exact, std::ssize(m_main))}}
                           : Scores();
    }

private:
    PartCollector<Extract> m_windows;
    int64_t m_exact = 0;
};

class SameAnswerMeter : public AgreementMeter {
public:
    void add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
             const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            const Annotation& window = groundTruth.annotations[sample];
            if (window.spans.empty()) { // given as token ids
                continue;
            }
            for (const size_t edge : {0, 1}) {
                m_shift.add(m_questions,
                            floatsOfSample(expected[edge], sample)
                                .values<float>()
                                .first(window.spans.size()),
                            floatsOfSample(actual[edge], sample)
                                .values<float>()
                                .first(window.spans.size()));
            }
            const auto before = m_reference.add(window.part, extractOf(expected, window, sample));
            const auto after = m_candidate.add(window.part, extractOf(actual, window, sample));
            if (!before.empty()) {
                ++m_questions;
                m_same +=
                    answerAmong(before, window.mayAbstain) == answerAmong(after, window.mayAbstain)
                        ? 1
                        : 0;
            }
        }
    }

    Scores result() const override
    {
        return m_questions > 0 ? Scores{{answerAgreement(), proportion(m_same, m_questions)}}
                               : Scores();
    }

    std::optional<Loss> standIn() const override
    {
        // Either end of the span can move, but a moved end leaves most of the answer's words.
        const Loss loss{inPoints(m_shift.result(), weightOfClassShift(longestAnswer)),
                        estimatedAccuracy()};
        return m_questions > 0 ? std::optional(loss) : std::nullopt;
    }

private:
    PartCollector<Extract> m_reference;
    PartCollector<Extract> m_candidate;
    ClassShift m_shift;
    int64_t m_questions = 0;
    int64_t m_same = 0;
};

class QuestionAnswering : public Task {
public:
    QuestionAnswering()
        : Task({.name = "question_answering",
                .title = msg("Question answering"),
                .metrics = answerMetrics(),
                .takesTextPairs = true,
                .annotation = AnnotationKind::Answers,
                .agreements = {answerAgreement()}})
    {
    }

    void fit(TaskSpec& spec, const Signature& signature, const ModelCard&) const override
    {
        const auto scoresTokens = [&](size_t output) {
            return output < signature.outputForms.size() &&
                   isFloating(signature.outputForms[output].dtype) &&
                   signature.outputForms[output].axes.size() == 2;
        };
        if (!signature.inputNamed("input_ids") || !scoresTokens(0) || !scoresTokens(1)) {
            throw misfit(*this, msg("That needs the input input_ids, and two outputs of [batch, "
                                    "tokens] for the answer's start and end."));
        }
        spec.readOutputs = {0, 1};
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec&) const override
    {
        return std::make_unique<AnswerMeter>();
    }

    std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec&) const override
    {
        return std::make_unique<SameAnswerMeter>();
    }

    void describe(const TaskSpec&, const SampleOutputs& sample, Answer& answer) const override
    {
        const Annotation& window = sample.groundTruth.annotations.at(sample.sample);
        if (window.spans.empty()) {
            return;
        }
        const auto answerOf = [&](const std::vector<Tensor>& outputs) {
            return answerAmong({extractOf(outputs, window, sample.sample)}, window.mayAbstain);
        };
        const std::string before = answerOf(sample.reference);
        const std::string after = answerOf(sample.outputs);
        answer.text = after.empty() ? msg("no answer") : Message::verbatim(after);
        answer.differs = before != after;
        answer.disagreement =
            std::min(answer.disagreement, 1.0) +
            (answer.differs ? 2 - wordF1(comparedWords(before), comparedWords(after)) : 0);
    }
};

} // namespace

const Task* questionAnsweringTask()
{
    static const QuestionAnswering instance;
    return &instance;
}

} // namespace bitpress
