#pragma once

#include "engine/checkpoint/checkpoint.h"

#include <memory>

namespace bitpress {

class Bridge;

struct Text {
    std::string first;
    /// The second text of a pair.
    std::optional<std::string> second;
    /// In place of the two, for a sentence that is split into words already.
    std::vector<std::string> words;
};

struct Tokens {
    std::vector<int32_t> ids;
    /// 1 in the second text of a pair, for tokenizers that mark it.
    std::vector<int8_t> types;
    /// For a text given as words: each token's word, or -1 for a special token.
    std::vector<int32_t> words;
    bool cut = false;
};

/// A model's own tokenizer, run by the bridge.
class Tokenizer {
public:
    /// Throws an input error if the model has none.
    explicit Tokenizer(SidecarFiles files);
    ~Tokenizer();

    /// The texts are all single, all pairs or all words. Without a `limit`, nothing is cut and no
    /// special tokens are added.
    std::vector<Tokens> encode(const std::vector<Text>& texts, std::optional<int64_t> limit,
                               const Job& job);
    /// The special tokens that it puts before any text.
    std::vector<int32_t> opening(const Job& job);
    /// Each token as the vocabulary has it.
    std::vector<std::string> spell(const std::vector<int64_t>& ids, const Job& job);

private:
    Json arguments() const;

    SidecarFiles m_files;
    std::unique_ptr<Bridge> m_bridge;
};

} // namespace bitpress
