#pragma once

#include "engine/checkpoint/checkpoint.h"
#include "engine/metrics/annotation.h"

#include <memory>

namespace bitpress {

class Bridge;

struct Text {
    std::string first;
    /// The second text of a pair.
    std::optional<std::string> second;
    /// Replaces `first` and `second` for a sentence that is already split into words.
    std::vector<std::string> words;
};

struct Tokens {
    std::vector<int32_t> ids;
    /// Token type ids: 1 in the second text of a pair, for tokenizers that mark it.
    std::vector<int8_t> types;
    /// For a text given as words: each token's word index, or -1 for a special token.
    std::vector<int32_t> words;
    bool cut = false;
    /// For a window of a passage; see `Annotation::spans`.
    std::vector<TextSpan> spans;
};

/// A model's own tokenizer, run by the bridge.
class Tokenizer {
public:
    /// Throws an input error if the model has none.
    explicit Tokenizer(SidecarFiles files);
    ~Tokenizer();

    /// The texts must be all single, all pairs or all pre-split words. Without a `limit`, nothing
    /// is truncated and no special tokens are added.
    std::vector<Tokens> encode(const std::vector<Text>& texts, std::optional<int64_t> limit,
                               const Job& job);
    /// For pairs of a question and a passage: each pair's windows, which overlap and cover the
    /// passage.
    std::vector<std::vector<Tokens>> encodePassages(const std::vector<Text>& pairs, int64_t limit,
                                                    const Job& job);
    /// The special tokens, such as BOS, that the tokenizer puts before every text.
    std::vector<int32_t> prefixTokens(const Job& job);
    /// The vocabulary's string for each token id.
    std::vector<std::string> tokenTexts(const std::vector<int64_t>& ids, const Job& job);

private:
    Json arguments() const;

    SidecarFiles m_files;
    std::unique_ptr<Bridge> m_bridge;
};

} // namespace bitpress
