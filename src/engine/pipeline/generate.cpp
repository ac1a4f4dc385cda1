#include "engine/pipeline/generate.h"

#include "engine/core/text.h"
#include "engine/data/clip_dataset.h"
#include "engine/data/decoded_dataset.h"
#include "engine/data/sound.h"
#include "engine/data/text_records.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

constexpr int64_t usualNewTokens = 256;
constexpr int64_t mostPromptBytes = 16 << 20;
/// What a decoder gives for the first bytes of a character.
constexpr std::string_view unfinishedCharacter = "\uFFFD";

DecodingOptions decodingOf(const GenerationOptions& options, const InputSpec& inputSpec)
{
    const GenerationSettings& settings = inputSpec.requireGeneration();
    DecodingOptions decoding{
        options.mostNewTokens.value_or(inputSpec.takesSound() ? settings.context : usualNewTokens),
        options.temperature, options.topP, options.seed};
    if (options.language.empty()) {
        return decoding;
    }
    if (settings.languages.empty()) {
        throw inputError(msg("The model cannot be told a language."), msg("Leave out --language."));
    }
    const Choices<int64_t> known(settings.languages.begin(), settings.languages.end());
    decoding.language = parseChoice(known, options.language, Message::verbatim("--language"));
    return decoding;
}

} // namespace

Prompt Prompt::read(const fs::path& file)
{
    requireExists(file);
    if (hasSoundEnding(file)) {
        return {.clip = file};
    }
    if (fs::is_regular_file(file) && std::cmp_greater(fs::file_size(file), mostPromptBytes)) {
        throw inputError(msg("%1 is too large for a prompt.").with(file),
                         msg("Give a text of at most %1.").with(formatBytes(mostPromptBytes)));
    }
    const std::string text = trimmed(readTextFile(file, ""));
    if (extensionOf(file) != ".json") {
        return {.turns = {{"user", text}}};
    }
    Prompt prompt;
    for (const Json& turn : readChat(text, msg("%1").with(file))) {
        prompt.turns.push_back({turn.at("role"), turn.at("content")});
    }
    return prompt;
}

std::string Generation::text() const
{
    std::string whole;
    for (const Piece& piece : pieces) {
        whole += piece.text;
    }
    return whole;
}

Message Generation::whyCut() const
{
    if (ending == Ending::AtLimit) {
        return msg("The answer was stopped at the limit of new tokens.");
    }
    return ending == Ending::AtContext
               ? msg("The answer was stopped at the end of the model's context.")
               : Message();
}

Speaker::Speaker(const std::string& source, const OpenOptions& options, const Job& job)
    : m_model(deployModel(source, options, job)), m_inputSpec(m_model.inputSpec({}))
{
    m_inputSpec.requireGeneration();
    decoder(); // cuts a whole graph into its steps now, so that no answer is timed with that
}

Answering::Answering(const Speaker& speaker, const Prompt& prompt, const GenerationOptions& options,
                     const Speaker* reference, const Job& job)
    : m_speaker(speaker), m_reference(reference),
      m_options(decodingOf(options, speaker.inputSpec()))
{
    const InputSpec& inputSpec = speaker.inputSpec();
    if (inputSpec.takesSound() == prompt.clip.empty()) {
        throw inputSpec.takesSound()
            ? inputError(msg("%1 takes a clip, not a text.").with(speaker.name()),
                         msg("Give a WAV, FLAC, MP3 or Ogg file."))
            : inputError(msg("%1 takes a text, not a clip.").with(speaker.name()),
                         msg("Give a prompt."));
    }
    if (inputSpec.takesSound()) {
        m_clip = std::make_unique<ClipDataset>(std::vector{Clip{prompt.clip}}, Labels(),
                                               sourceSpecOf(inputSpec), job);
    } else {
        readText(prompt, job);
    }
}

Answering::~Answering() = default;

void Answering::readText(const Prompt& prompt, const Job& job)
{
    const InputSpec& inputSpec = m_speaker.inputSpec();
    const GenerationSettings& settings = inputSpec.requireGeneration();
    if (prompt.turns.empty() || trimmed(prompt.turns.back().content).empty()) {
        throw inputError(msg("The prompt is empty."), msg("Give it some text."));
    }
    const bool hasEncoder = inputSpec.signature.isEncoderDecoder();
    const bool chats = settings.chats && !prompt.isRaw && !hasEncoder;
    if (!chats && prompt.turns.size() > 1) {
        job.warn(msg("Without a chat template, only the last message is read."));
    }
    const TokenIds ids = inputSpec.tokenizer->use([&](Tokenizer& tokenizer) {
        Json chat;
        for (const auto& [role, content] : prompt.turns) {
            chat.push_back({{"role", role}, {"content", content}});
        }
        if (chats) {
            return tokenizer.encodeChats(Json::array({chat}), job).at(0);
        }
        const Tokens tokens =
            tokenizer.encode({{prompt.turns.back().content}}, 2 * mostPromptBytes, job).at(0);
        return TokenIds(tokens.ids.begin(), tokens.ids.end());
    });
    const int64_t most = hasEncoder ? inputSpec.card.text.value_or(TextPreprocessing()).longest
                                    : settings.context - 1;
    if (std::ssize(ids) > most) {
        throw inputError(
            msg("The prompt has %1 tokens, but the model takes at most %2.").with(ids.size(), most),
            msg("Shorten it, or split it into several."));
    }
    const Shape shape{1, std::ssize(ids)};
    m_generation.time.promptTokens = std::ssize(ids);
    m_source = {Tensor::of(ids, shape), Tensor::of(TokenIds(ids.size(), 1), shape)};
    m_prompt = hasEncoder ? TokenIds() : ids;
}

Decoding Answering::begin(const Speaker& speaker, const std::vector<Tensor>& source,
                          const DecodingOptions& options, const Job& job) const
{
    Decoder& decoder = speaker.decoder();
    return {decoder,    decoder.start(source, job),
            {m_prompt}, speaker.inputSpec().requireGeneration(),
            options,    job};
}

void Answering::addTime(std::chrono::steady_clock::duration spent, bool isFirstOfPart)
{
    const double milliseconds = std::chrono::duration<double, std::milli>(spent).count();
    AnswerTime& time = m_generation.time;
    if (!isFirstOfPart) {
        time.eachFurtherToken +=
            (milliseconds - time.eachFurtherToken) / static_cast<double>(++time.furtherTokens);
    } else if (m_generation.tokens.empty()) {
        time.firstToken = milliseconds;
    }
}

void Answering::addPiece(const Decoding::Preference& preference, bool isLast)
{
    const Written& written = m_decoding.value().texts().front();
    // Without the job: a stop would end the tokenizer's process, and this takes no time.
    const std::vector<std::string> texts =
        m_speaker.inputSpec().tokenizer->use([&](Tokenizer& tokenizer) {
            return tokenizer.decode({written.tokens, {preference.likeliest}}, {});
        });
    if (preference.shortfall > m_waiting.shortfall) {
        m_waiting = {"", preference.shortfall, trimmed(texts[1])};
    }
    const std::string& whole = texts[0];
    if (!isLast && (whole.size() <= m_shown || whole.ends_with(unfinishedCharacter))) {
        return;
    }
    m_waiting.text = whole.substr(std::min(std::exchange(m_shown, whole.size()), whole.size()));
    if (m_generation.pieces.empty() && m_prompt.empty()) { // nothing precedes it in the text
        m_waiting.text.erase(0, m_waiting.text.find_first_not_of(' '));
    }
    m_generation.pieces.push_back(std::exchange(m_waiting, {}));
}

void Answering::advance(const Job& job)
{
    const bool isFirstOfPart = !m_decoding;
    if (isFirstOfPart && m_clip) {
        m_source = m_clip->load(m_nextPart++);
    }
    const auto start = std::chrono::steady_clock::now();
    Decoding& decoding =
        m_decoding ? *m_decoding : m_decoding.emplace(begin(m_speaker, m_source, m_options, job));
    decoding.advance(job);
    addTime(std::chrono::steady_clock::now() - start, isFirstOfPart);

    const Written& written = decoding.texts().front();
    const int64_t token = m_generation.tokens.emplace_back(written.tokens.back());
    Decoding::Preference preference{token};
    if (m_reference != nullptr) {
        Decoding& follower = isFirstOfPart
                                 ? m_follower.emplace(begin(*m_reference, m_source, m_options, job))
                                 : m_follower.value();
        preference = follower.follow(token, job);
        m_reference->decoder().parkThreads(job);
    }
    addPiece(preference, decoding.isDone());
    if (!decoding.isDone()) {
        return;
    }
    using enum Generation::Ending;
    const bool isCut = !written.hasEnded;
    if (isCut && m_clip && decoding.fillsContext() && m_nextPart < m_clip->size()) {
        job.warn(msg("Part %1 of the clip was stopped at the end of the model's context.")
                     .with(m_nextPart));
    } else if (isCut || !m_clip || m_nextPart == m_clip->size()) {
        m_generation.ending = isCut ? (decoding.fillsContext() ? AtContext : AtLimit) : Whole;
    }
    m_decoding.reset();
    m_shown = 0;
}

} // namespace bitpress
