#pragma once

#include "engine/data/dataset.h"
#include "engine/data/tokenizer.h"

namespace bitpress {

struct TextSample {
    Tokens tokens;
    /// One class for each token; empty unless the tokens are labelled.
    std::vector<int64_t> tags;
    /// The line that it starts on, or for running text its window's number.
    int place = 0;
    std::string text;
    /// Both are set for the parts of a pair or a question, which share one annotation.
    std::optional<Part> part;
    std::shared_ptr<const Annotation> annotation;
    /// See `Dataset::promptOf`.
    int64_t prompt = 0;

    /// For tokens that no single text was split into.
    static TextSample of(const TokenIds& ids, int place)
    {
        return {.tokens = {{ids.begin(), ids.end()}, std::vector<int8_t>(ids.size())},
                .place = place};
    }
};

/// Tokenized texts of varying length, which are padded to a common length only within a batch.
class TextDataset : public Dataset {
public:
    TextDataset(const fs::path& path, std::vector<TextSample> samples, const InputSpec& inputSpec,
                Labels labels = {});

    /// The most tokens that a sample may have. Throws an input error if the model has inputs that
    /// a tokenizer does not give.
    static int64_t lengthLimit(const InputSpec& inputSpec);

    int64_t size() const override { return std::ssize(m_samples); }
    std::vector<Tensor> load(int64_t index) const override;
    std::vector<int64_t> labelsOf(int64_t index) const override;
    int64_t promptOf(int64_t index) const override { return m_samples.at(index).prompt; }
    Annotation annotationOf(int64_t index) const override;
    Part partOf(int64_t index) const override
    {
        return m_samples.at(index).part.value_or(Part{index});
    }
    std::vector<int64_t> padding() const override;
    int64_t largest() const override;
    std::string nameOf(int64_t index) const override;
    std::string textOf(int64_t index) const override { return m_samples.at(index).text; }
    FileStamp stampOf(int64_t) const override { return m_stamp; }

private:
    fs::path m_path;
    FileStamp m_stamp;
    std::vector<TextSample> m_samples;
    Signature m_signature;
    int64_t m_padId;
};

} // namespace bitpress
