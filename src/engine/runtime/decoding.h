#pragma once

#include "engine/formats/generation_settings.h"
#include "engine/runtime/decoder.h"

#include <random>

namespace bitpress {

struct DecodingOptions {
    int64_t mostNewTokens = 256;
    /// 0 always takes the likeliest token.
    double temperature = 0;
    /// Samples only from the likeliest tokens that together have this probability.
    double topP = 1;
    uint64_t seed = 0;
    /// The token of a clip's language; if unset, the model tells the language itself.
    std::optional<int64_t> language;
};

/// One text of a batch.
struct Written {
    /// For an encoder-decoder, its start tokens.
    TokenIds prompt;
    /// The end token is the last, if it was written.
    TokenIds tokens;
    bool hasEnded = false;

    TokenIds whole() const;
};

/// Writes a batch of texts a token at a time, by the same rules as transformers' `generate`.
class Decoding {
public:
    /// `cache` is from `Decoder::start`. An encoder-decoder's prompts are empty. The decoder must
    /// outlive this, and the prompts must leave room in the context.
    Decoding(Decoder& decoder, Decoder::Cache cache, const std::vector<TokenIds>& prompts,
             GenerationSettings settings, const DecodingOptions& options, const Job& job);

    const std::vector<Written>& texts() const { return m_texts; }
    /// Whether all texts have ended, or reached the limit of new tokens or of the context.
    bool isDone() const;
    bool fillsContext() const { return m_length >= m_settings.context; }

    /// Adds a token to each text that has not ended.
    void advance(const Job& job);
    void finish(const Job& job);

    struct Preference {
        int64_t likeliest = 0;
        /// How much less likely the given token is, in nats.
        double shortfall = 0;
    };

    /// Adds another model's token to the first text, and says what this one would have chosen.
    Preference follow(int64_t token, const Job& job);

private:
    void addLanguages(const Job& job);
    void dropEnded();
    /// [running texts, vocabulary], with the model's rules applied.
    Tensor nextScores(const Job& job);
    void applyRules(const Written& text, std::span<float> scores) const;
    int64_t draw(std::span<const float> scores);
    void append(Written& text, int64_t token) const;

    Decoder& m_decoder;
    Decoder::Cache m_cache;
    GenerationSettings m_settings;
    DecodingOptions m_options;
    std::vector<Written> m_texts;
    /// The texts that the cache's rows belong to.
    std::vector<size_t> m_running;
    int64_t m_steps = 0;
    /// Of the longest text, with its prompt.
    int64_t m_length = 0;
    std::mt19937_64 m_random;
};

} // namespace bitpress
