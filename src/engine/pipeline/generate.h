#pragma once

#include "engine/pipeline/deployed_model.h"
#include "engine/runtime/decoding.h"

#include <chrono>

namespace bitpress {

class ClipDataset;

struct ChatTurn {
    std::string role;
    std::string content;
};

/// What a model is asked: a clip if there is one, and else the last turn's text. The earlier turns
/// count only for a model with a chat template.
struct Prompt {
    std::vector<ChatTurn> turns;
    fs::path clip;
    /// Gives the last turn's text as it is, without the chat template.
    bool isRaw = false;

    /// A clip, a chat as JSON, or a text.
    static Prompt read(const fs::path& file);
};

struct GenerationOptions {
    /// If unset, 256 for a text, and for a clip as many as the context holds.
    std::optional<int64_t> mostNewTokens;
    double temperature = 0;
    double topP = 1;
    uint64_t seed = 0;
    /// A clip's language, by its code; empty to let the model tell.
    std::string language;
};

/// An answer, or as much of it as has been written.
struct Generation {
    enum class Ending { NotYet, Whole, AtLimit, AtContext };

    /// The text that one or more tokens add. A character may take several tokens.
    struct Piece {
        std::string text;
        /// How much less likely the reference finds it than its own choice, in nats; 0 if the same.
        double shortfall = 0;
        std::string referenceChoice;
    };

    /// With the end token, if it was written.
    TokenIds tokens;
    std::vector<Piece> pieces;
    Ending ending = Ending::NotYet;
    /// Of the model alone, without the tokenizer and the reference.
    AnswerTime time;

    std::string text() const;
    /// Why the answer is not whole; empty if it is, or if it goes on.
    Message whyCut() const;
};

/// A model that is loaded to answer prompts.
class Speaker {
public:
    /// Throws an input error if the model cannot generate.
    Speaker(const std::string& source, const OpenOptions& options, const Job& job);

    const std::string& name() const { return m_model.name; }
    const InputSpec& inputSpec() const { return m_inputSpec; }
    Decoder& decoder() const { return *m_model.deployment.runner->decoder(); }

private:
    DeployedModel m_model;
    InputSpec m_inputSpec;
};

/// Writes one answer, a token at a time. The speakers must outlive it.
class Answering {
public:
    /// A `reference`, which may be null, reads along to judge each token. Throws an input error if
    /// the prompt is of the wrong kind, or too long for the model.
    Answering(const Speaker& speaker, const Prompt& prompt, const GenerationOptions& options,
              const Speaker* reference, const Job& job);
    ~Answering();
    Answering(const Answering&) = delete;
    Answering& operator=(const Answering&) = delete;

    const Generation& generation() const { return m_generation; }
    bool isDone() const { return m_generation.ending != Generation::Ending::NotYet; }
    void advance(const Job& job);

private:
    void readText(const Prompt& prompt, const Job& job);
    Decoding begin(const Speaker& speaker, const std::vector<Tensor>& source,
                   const DecodingOptions& options, const Job& job) const;
    void addPiece(const Decoding::Preference& preference, bool isLast);
    void addTime(std::chrono::steady_clock::duration spent, bool isFirstOfPart);

    const Speaker& m_speaker;
    const Speaker* m_reference;
    DecodingOptions m_options;
    /// A decoder-only model's prompt, or an encoder's inputs, or a clip's parts.
    TokenIds m_prompt;
    std::vector<Tensor> m_source;
    std::unique_ptr<ClipDataset> m_clip;
    int64_t m_nextPart = 0;
    std::optional<Decoding> m_decoding;
    std::optional<Decoding> m_follower;
    /// The length of the current part's text that is in pieces already, in bytes.
    size_t m_shown = 0;
    Generation::Piece m_waiting;
    Generation m_generation;
};

} // namespace bitpress
