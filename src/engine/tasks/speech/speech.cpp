#include "engine/tasks/speech/speech.h"

#include "engine/core/text.h"
#include "engine/core/unicode.h"
#include "engine/metrics/proxy.h"
#include "engine/tasks/divergence.h"
#include "engine/tasks/edit_distance.h"

#include <cmath>

namespace bitpress {
namespace {

/// Points of word error rate for each percent of changed words, most of which were wrong already.
constexpr double weightOfChangedWords = 0.2;
constexpr int64_t wordsInClip = 4;

std::vector<const Metric*> errorRates()
{
    static const Metric wer{.name = "wer",
                            .title = msg("Word error rate"),
                            .loss = Measure{"wer", msg("points more word error rate")},
                            .higherIsBetter = false};
    static const Metric cer{
        .name = "cer", .title = msg("Character error rate"), .higherIsBetter = false};
    return {&wer, &cer};
}

const Metric* wordAgreement()
{
    static const Metric metric{.name = "word_agreement",
                               .title = msg("Agreeing words"),
                               .asAgreement = msg("%1 of words are the same")};
    return &metric;
}

const Measure* changedWords()
{
    static const Measure measure{
        "changed_words", msg("points more word error rate (estimated from agreeing words)"), true};
    return &measure;
}

/// The top class of each frame from `from` to `to`, which are shares of the sample's length.
std::vector<int64_t> framesOf(const Tensor& output, int64_t sample, double from = 0, double to = 1)
{
    const Tensor scores = floatsOfSample(output, sample);
    const auto count = static_cast<double>(scores.shape()[1]);
    const int64_t classes = scores.shape()[2];
    std::vector<int64_t> frames;
    for (int64_t frame = std::lround(from * count); frame < std::lround(to * count); ++frame) {
        frames.push_back(topClass(scores.values<float>().subspan(frame * classes, classes)));
    }
    return frames;
}

/// Greedy CTC decoding: a run of one class writes its text once.
std::string decodeFrames(const std::vector<int64_t>& frames,
                         const std::vector<std::string>& alphabet)
{
    std::string text;
    for (size_t i = 0; i < frames.size(); ++i) {
        text += i == 0 || frames[i] != frames[i - 1] ? alphabet.at(frames[i]) : "";
    }
    return text;
}

/// Joins a clip's windows.
class Transcriber {
public:
    explicit Transcriber(const TaskSpec& spec) : m_alphabet(spec.alphabet) {}

    /// The clip's text, once its last window has been added.
    std::optional<std::string> add(const std::vector<Tensor>& outputs, const Annotation& window,
                                   int64_t sample)
    {
        if (m_alphabet.empty()) {
            const auto texts = m_texts.add(window.part, writtenText(outputs, sample));
            return texts.empty() ? std::nullopt : std::optional(join(texts, " "));
        }
        const auto parts =
            m_parts.add(window.part, framesOf(outputs[0], sample, window.keptFrom, window.keptTo));
        std::vector<int64_t> frames;
        for (const std::vector<int64_t>& part : parts) {
            frames.insert(frames.end(), part.begin(), part.end());
        }
        return parts.empty() ? std::nullopt : std::optional(decodeFrames(frames, m_alphabet));
    }

private:
    std::vector<std::string> m_alphabet;
    PartCollector<std::vector<int64_t>> m_parts;
    PartCollector<std::string> m_texts;
};

/// Ignores letter case, and punctuation that a CTC model cannot write. An encoder-decoder's texts
/// and their labels come normalized.
class ErrorRateMeter : public ScoreMeter {
public:
    explicit ErrorRateMeter(const TaskSpec& spec) : m_transcriber(spec)
    {
        for (const std::string& letter : spec.alphabet) {
            m_writable += letter;
        }
    }

    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            const Annotation& truth = groundTruth.annotations[sample];
            const std::optional<std::string> text = m_transcriber.add(outputs, truth, sample);
            if (!text || !truth.isLabelled) {
                continue;
            }
            const std::string label = foldCase(truth.texts.at(0));
            const auto said =
                spacedWords(m_writable.empty() ? label : withoutPunctuation(label, m_writable));
            const auto heard = spacedWords(foldCase(*text));
            m_letters.push_back(
                errorsIn(codePointsOf(join(said, " ")), codePointsOf(join(heard, " "))));
            m_main.push_back(errorsIn(said, heard));
        }
    }

    Scores result() const override
    {
        const auto rateOf = [](const std::vector<Contribution>& errors) {
            Estimate rate = meanOfRatios(errors);
            rate.low = std::max(rate.low, 0.0);
            return rate;
        };
        return hasLabels()
                   ? Scores{{errorRates()[0], rateOf(m_main)}, {errorRates()[1], rateOf(m_letters)}}
                   : Scores();
    }

private:
    template <typename Sequence>
    Contribution errorsIn(const Sequence& said, const Sequence& heard) const
    {
        return {std::ssize(m_main), static_cast<double>(editDistance(said, heard)),
                static_cast<double>(said.size())};
    }

    Transcriber m_transcriber;
    std::string m_writable;
    std::vector<Contribution> m_letters;
};

class WordMeter : public AgreementMeter {
public:
    explicit WordMeter(const TaskSpec& spec) : m_reference(spec), m_candidate(spec) {}

    void add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
             const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            const auto before = m_reference.add(expected, groundTruth.annotations[sample], sample);
            const auto after = m_candidate.add(actual, groundTruth.annotations[sample], sample);
            if (before && after) {
                const std::vector<std::string> wanted = spacedWords(*before);
                const std::vector<std::string> given = spacedWords(*after);
                m_changed.push_back({std::ssize(m_changed),
                                     static_cast<double>(editDistance(wanted, given)),
                                     static_cast<double>(std::max(wanted.size(), given.size()))});
            }
        }
    }

    Scores result() const override
    {
        const auto [value, low, high] = withinShares(meanOfRatios(m_changed));
        return std::ranges::any_of(m_changed, &Contribution::denominator)
                   ? Scores{{wordAgreement(), Estimate{1 - value, 1 - high, 1 - low}}}
                   : Scores();
    }

    std::optional<Loss> standIn() const override
    {
        const Loss loss{inPoints(meanOfRatios(m_changed), weightOfChangedWords), changedWords()};
        return result().empty() ? std::nullopt : std::optional(loss);
    }

private:
    Transcriber m_reference;
    Transcriber m_candidate;
    std::vector<Contribution> m_changed;
};

/// An encoder-decoder's scores tell of a loss with far less variance than its words do.
class WordAndTokenMeter : public WordMeter {
public:
    explicit WordAndTokenMeter(const TaskSpec& spec) : WordMeter(spec), m_tokens(spec) {}

    void add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
             const GroundTruth& groundTruth) override
    {
        WordMeter::add(expected, actual, groundTruth);
        m_tokens.add(expected, actual, groundTruth);
    }

    Scores result() const override
    {
        Scores scores = WordMeter::result();
        std::ranges::copy(m_tokens.result(), std::back_inserter(scores));
        return scores;
    }

    std::optional<Loss> standIn() const override { return m_tokens.standIn(); }

private:
    DivergenceMeter m_tokens;
};

class Speech : public Task {
public:
    Speech()
        : Task({.name = "speech",
                .title = msg("Speech recognition"),
                .metrics = errorRates(),
                .annotation = AnnotationKind::Transcript,
                .agreements = {wordAgreement()},
                .standIn = changedWords(),
                .answersInSample = wordsInClip})
    {
    }

    void fit(TaskSpec& spec, const Signature& signature, const ModelCard& card) const override
    {
        if (spec.writesText) {
            fitEncoderDecoder(*this, spec, signature);
            return;
        }
        if (card.alphabet.empty() || classCountOf(signature, 3) != std::ssize(card.alphabet)) {
            throw misfit(*this, msg("That needs a first output of [batch, frames, classes], and an "
                                    "\"alphabet\" in the card with a text for each class."));
        }
        spec.alphabet = card.alphabet;
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<ErrorRateMeter>(spec);
    }

    std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec& spec) const override
    {
        return spec.writesText ? std::make_unique<WordAndTokenMeter>(spec)
                               : std::make_unique<WordMeter>(spec);
    }

    void describe(const TaskSpec& spec, const SampleOutputs& sample, Answer& answer) const override
    {
        const auto textOf = [&](const std::vector<Tensor>& outputs) {
            return spec.writesText
                       ? writtenText(outputs, sample.sample)
                       : decodeFrames(framesOf(outputs[0], sample.sample), spec.alphabet);
        };
        describeText(textOf(sample.reference), textOf(sample.outputs), answer);
    }
};

} // namespace

const Task* speechTask()
{
    static const Speech instance;
    return &instance;
}

} // namespace bitpress
