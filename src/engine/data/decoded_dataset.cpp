#include "engine/data/decoded_dataset.h"

#include "engine/core/text.h"
#include "engine/data/teacher.h"
#include "engine/data/tokenizer.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Bounds the time of a model that never writes its end token.
constexpr DecodingOptions evaluationDecoding{.mostNewTokens = 512};

bool isEnglish(const TokenIds& prompt, const GenerationSettings& settings)
{
    const auto english = settings.languages.find("en");
    return english == settings.languages.end() || std::ranges::count(prompt, english->second) > 0;
}

/// As it is scored. Without a tokenizer, its tokens' numbers stand for the words.
std::string scoredText(const Written& written, const InputSpec& inputSpec, const Job& job)
{
    if (!inputSpec.tokenizer->exists()) {
        std::vector<std::string> numbers;
        std::ranges::transform(written.tokens, std::back_inserter(numbers),
                               [](int64_t token) { return std::to_string(token); });
        return join(numbers, " ");
    }
    return inputSpec.tokenizer->use([&](Tokenizer& tokenizer) {
        const std::string text = trimmed(tokenizer.decode({written.tokens}, job).at(0));
        const bool english = isEnglish(written.prompt, inputSpec.card.generation.value());
        return inputSpec.takesSound() ? tokenizer.normalizeTranscript(text, english, job) : text;
    });
}

class DecodedDataset : public Dataset {
public:
    DecodedDataset(const std::shared_ptr<const Dataset>& sources, const InputSpec& inputSpec)
        : m_sources(sources), m_all(sources, sourceSpecOf(inputSpec), std::nullopt),
          m_teacher(inputSpec.teacher), m_settings(inputSpec.card.generation.value())
    {
    }

    void prefetch(const std::vector<int64_t>& indices, const Job& job) const override
    {
        std::vector<int64_t> unwritten;
        std::ranges::copy_if(indices, std::back_inserter(unwritten), [&](int64_t index) {
            return !m_teacher->recall(contentKeyOf(index));
        });
        if (unwritten.empty()) {
            return;
        }
        const std::vector<Written> texts = m_teacher->write(
            m_all.pick(unwritten).singleCall(job).inputs, std::vector<TokenIds>(unwritten.size()),
            m_settings, evaluationDecoding, job);
        for (size_t i = 0; i < unwritten.size(); ++i) {
            m_teacher->remember(contentKeyOf(unwritten[i]), texts[i]);
        }
    }

    std::vector<Tensor> load(int64_t index) const override
    {
        TokenIds tokens = writtenFor(index).whole();
        tokens.resize(std::min(std::ssize(tokens) - 1, mostScoredTokens)); // the last is never read
        const Shape shape{1, std::ssize(tokens)};
        std::vector<Tensor> inputs = m_sources->load(index);
        inputs.push_back(Tensor::of(tokens, shape));
        inputs.push_back(Tensor::of(TokenIds(tokens.size(), 1), shape));
        return inputs;
    }

    std::vector<int64_t> padding() const override
    {
        std::vector<int64_t> values = m_sources->padding();
        values.resize(m_all.inputSpec().signature.inputs.size() + 2);
        return values;
    }

    Annotation annotationOf(int64_t index) const override
    {
        Annotation annotation = m_sources->annotationOf(index);
        const InputSpec& inputSpec = m_all.inputSpec();
        for (std::string& text : annotation.texts) {
            if (inputSpec.takesSound()) {
                const bool english = isEnglish(writtenFor(index).prompt, m_settings);
                text = inputSpec.tokenizer->use([&](Tokenizer& tokenizer) {
                    return tokenizer.normalizeTranscript(text, english, {});
                });
            }
        }
        return annotation;
    }

    int64_t size() const override { return m_sources->size(); }
    Part partOf(int64_t index) const override { return m_sources->partOf(index); }
    bool variesInSize() const override { return m_sources->variesInSize(); }
    int64_t largest() const override { return m_sources->largest(); }
    std::string nameOf(int64_t index) const override { return m_sources->nameOf(index); }
    std::string textOf(int64_t index) const override { return m_sources->textOf(index); }
    std::vector<float> soundOf(int64_t index) const override { return m_sources->soundOf(index); }
    FileStamp stampOf(int64_t index) const override { return m_sources->stampOf(index); }
    size_t roughKeyOf(int64_t index) const override { return m_sources->roughKeyOf(index); }
    size_t contentKeyOf(int64_t index) const override { return m_sources->contentKeyOf(index); }
    std::string digestOf(int64_t index) const override { return m_sources->digestOf(index); }

private:
    Written writtenFor(int64_t index) const
    {
        const size_t key = contentKeyOf(index);
        if (!m_teacher->recall(key)) {
            prefetch({index}, {});
        }
        return m_teacher->recall(key).value();
    }

    std::shared_ptr<const Dataset> m_sources;
    Samples m_all;
    std::shared_ptr<Teacher> m_teacher;
    GenerationSettings m_settings;
};

} // namespace

InputSpec sourceSpecOf(InputSpec inputSpec)
{
    Signature& signature = inputSpec.signature;
    if (signature.isEncoderDecoder()) {
        signature.inputs.resize(signature.inputs.size() - 2);
        signature.generates = false;
    }
    return inputSpec;
}

std::shared_ptr<const Dataset> withDecoderInputs(std::shared_ptr<const Dataset> sources,
                                                 const InputSpec& inputSpec)
{
    if (!inputSpec.signature.isEncoderDecoder()) {
        return sources;
    }
    inputSpec.requireGeneration();
    return std::make_shared<DecodedDataset>(sources, inputSpec);
}

std::vector<Tensor> scoresAndTexts(Decoder& decoder, const Batch& batch, const Job& job)
{
    const std::vector<Tensor>& inputs = batch.inputs;
    Decoder::Cache encoded = decoder.start(inputs, job);
    Decoding decoding(decoder, encoded, std::vector<TokenIds>(batch.paddedSize),
                      batch.inputSpec->card.generation.value(), evaluationDecoding, job);
    decoding.finish(job);
    std::vector<std::string> texts;
    for (const Written& written : decoding.texts()) {
        texts.push_back(scoredText(written, *batch.inputSpec, job));
    }
    return {decoder.step(encoded, inputs.at(inputs.size() - 2), inputs.back(), job),
            packTexts(texts)};
}

} // namespace bitpress
