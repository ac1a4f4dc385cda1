#pragma once

#include "engine/checkpoint/checkpoint.h"
#include "engine/metrics/annotation.h"

#include <memory>
#include <mutex>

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

    /// Applies the chat template to lists of {"role", "content"}. A chat that does not end with the
    /// assistant's turn gets the tokens that open one.
    std::vector<TokenIds> encodeChats(const Json& chats, const Job& job);
    /// Leaves out the special tokens.
    std::vector<std::string> decode(const std::vector<TokenIds>& sequences, const Job& job);
    /// By Whisper's rules: without case and punctuation, and in English with numbers as digits.
    std::string normalizeTranscript(const std::string& text, bool isEnglish, const Job& job);

private:
    Json arguments() const;

    SidecarFiles m_files;
    std::unique_ptr<Bridge> m_bridge;
};

/// A tokenizer that is started on first use, and that any thread may use.
class SharedTokenizer {
public:
    explicit SharedTokenizer(SidecarFiles files) : m_files(std::move(files)) {}

    bool exists() const { return !m_files.tokenizer.empty(); }

    /// Returns what `work` makes with the tokenizer.
    template <typename Work>
    auto use(const Work& work)
    {
        const std::scoped_lock lock(m_mutex);
        // A stop ends the process, so it is kept only once it has answered.
        auto tokenizer =
            m_tokenizer ? std::move(m_tokenizer) : std::make_unique<Tokenizer>(m_files);
        auto result = work(*tokenizer);
        m_tokenizer = std::move(tokenizer);
        return result;
    }

private:
    SidecarFiles m_files;
    std::mutex m_mutex;
    std::unique_ptr<Tokenizer> m_tokenizer;
};

} // namespace bitpress
