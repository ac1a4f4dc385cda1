#include "engine/data/own_samples.h"

#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/data/decoded_dataset.h"
#include "engine/data/teacher.h"
#include "engine/data/text_dataset.h"

#include <nlohmann/json.hpp>

#include <ranges>

namespace bitpress {
namespace {

/// The file's first prompts are for evaluation, and the others for calibration.
constexpr size_t evaluationPrompts = 32;
constexpr int64_t newTokensInAnswer = 96;
constexpr size_t answersForCalibrationPrompt = 3;
/// Decoding reads each weight once for a whole batch, so a large batch is nearly free.
constexpr size_t answersAtOnce = 16;
constexpr int64_t textsToLearnFromAtOnce = 48;
constexpr int64_t newTokensToLearnFrom = 128;
constexpr int64_t tokensInOpening = 12;

fs::path promptsFile()
{
    return resourceFolder() / "prompts.txt";
}

std::vector<std::string> ownPrompts(bool forCalibration)
{
    std::vector<std::string> all = split(trimmed(readFile(promptsFile())), '\n');
    const auto middle = all.begin() + evaluationPrompts;
    forCalibration ? all.erase(all.begin(), middle) : all.erase(middle, all.end());
    return all;
}

std::vector<TokenIds> encodePrompts(const std::vector<std::string>& prompts,
                                    const InputSpec& inputSpec, int64_t limit, const Job& job)
{
    std::vector<TokenIds> encoded = inputSpec.tokenizer->use([&](Tokenizer& tokenizer) {
        Json chats;
        std::vector<Text> texts;
        for (const std::string& prompt : prompts) {
            chats.push_back(Json::array({{{"role", "user"}, {"content", prompt}}}));
            texts.push_back({prompt});
        }
        if (inputSpec.requireGeneration().chats) {
            return tokenizer.encodeChats(chats, job);
        }
        std::vector<TokenIds> all;
        for (const Tokens& tokens : tokenizer.encode(texts, limit, job)) {
            all.emplace_back(tokens.ids.begin(), tokens.ids.end());
        }
        return all;
    });
    for (TokenIds& ids : encoded) {
        ids.erase(ids.begin(), ids.end() - std::min(std::ssize(ids), limit));
    }
    return encoded;
}

/// A second export, or the plots after the first, get the same texts without waiting for them.
std::vector<Written> writtenOnce(Teacher& teacher, const std::vector<TokenIds>& prompts,
                                 const GenerationSettings& rules, const DecodingOptions& options,
                                 const Job& job)
{
    const size_t first =
        std::hash<std::string>()(Json{prompts, rules.toJson(), options.seed}.dump());
    std::vector<Written> texts;
    while (const std::optional<Written> known = teacher.recall(first + texts.size())) {
        texts.push_back(*known);
    }
    if (texts.size() != prompts.size()) {
        texts = teacher.write({}, prompts, rules, options, job);
        for (size_t i = 0; i < texts.size(); ++i) {
            teacher.remember(first + i, texts[i]);
        }
    }
    return texts;
}

/// Sampled from the model's own distribution, on which its perplexity means most.
std::vector<TextSample> answersTo(const std::vector<std::string>& prompts,
                                  const InputSpec& inputSpec, uint64_t seed, const Job& job)
{
    const int64_t limit = TextDataset::lengthLimit(inputSpec);
    const std::vector<TokenIds> encoded = encodePrompts(prompts, inputSpec, limit / 2, job);
    const GenerationSettings rules{.context = limit,
                                   .endTokens = inputSpec.requireGeneration().endTokens};
    Stage stage(job, msg("The float model is writing samples"), std::ssize(prompts));
    std::vector<TextSample> samples;
    while (samples.size() < encoded.size()) {
        const auto some =
            std::span(encoded).subspan(samples.size()) | std::views::take(answersAtOnce);
        const DecodingOptions options{
            .mostNewTokens = newTokensInAnswer, .temperature = 1, .seed = seed + samples.size()};
        for (const Written& text :
             writtenOnce(*inputSpec.teacher, {some.begin(), some.end()}, rules, options, job)) {
            samples.push_back(TextSample::of(text.whole(), static_cast<int>(samples.size()) + 1));
            samples.back().prompt = std::ssize(text.prompt);
        }
        stage.advance(std::ssize(some));
    }
    return samples;
}

/// The prompts as an encoder's sources, under each of the model's prefixes in turn.
std::vector<TextSample> sourcesOf(const std::vector<std::string>& prompts,
                                  const InputSpec& inputSpec, const Job& job)
{
    const auto prefixes = std::views::values(inputSpec.requireGeneration().prefixes);
    std::vector<std::string> openings(prefixes.begin(), prefixes.end());
    openings.resize(std::max<size_t>(openings.size(), 1));
    std::vector<Text> texts;
    texts.reserve(prompts.size());
    for (const std::string& prompt : prompts) {
        texts.push_back({openings[texts.size() % openings.size()] + prompt});
    }
    const int64_t limit = TextDataset::lengthLimit(sourceSpecOf(inputSpec));
    std::vector<TextSample> samples;
    for (Tokens& tokens : inputSpec.tokenizer->use(
             [&](Tokenizer& tokenizer) { return tokenizer.encode(texts, limit, job); })) {
        samples.push_back({.tokens = std::move(tokens),
                           .place = static_cast<int>(samples.size()) + 1,
                           .text = texts[samples.size()].first});
    }
    return samples;
}

} // namespace

bool canWriteOwnSamples(const InputSpec& inputSpec)
{
    return inputSpec.signature.generates && inputSpec.card.generation && inputSpec.takesText() &&
           inputSpec.tokenizer->exists();
}

Samples writeOwnSamples(const InputSpec& inputSpec, bool forCalibration, int64_t most,
                        uint64_t seed, const Job& job)
{
    const std::vector<std::string> own = ownPrompts(forCalibration);
    const bool hasEncoder = inputSpec.signature.isEncoderDecoder();
    std::vector<std::string> prompts;
    for (size_t i = 0; i < (forCalibration && !hasEncoder ? answersForCalibrationPrompt : 1); ++i) {
        prompts.insert(prompts.end(), own.begin(), own.end());
    }
    prompts.resize(std::min(std::ssize(prompts), most));
    const auto texts = std::make_shared<TextDataset>(
        promptsFile(),
        hasEncoder ? sourcesOf(prompts, inputSpec, job) : answersTo(prompts, inputSpec, seed, job),
        sourceSpecOf(inputSpec));
    return {withDecoderInputs(texts, inputSpec), inputSpec, seed};
}

Samples writeMoreSamples(const Samples& given, int64_t tokens, uint64_t seed, const Job& job)
{
    const InputSpec& inputSpec = given.inputSpec();
    const int64_t limit = TextDataset::lengthLimit(inputSpec);
    const std::vector<TokenIds> questions =
        encodePrompts(ownPrompts(true), inputSpec, limit / 2, job);
    const auto promptFor = [&](int64_t text) {
        if (text % 2 == 0) {
            return questions[text / 2 % questions.size()];
        }
        const Tensor ids = given.dataset()
                               .load(given.indexAt(text / 2 % given.size()))
                               .at(*inputSpec.signature.inputNamed("input_ids"))
                               .as(DType::Int64);
        const auto opening =
            ids.values<int64_t>() | std::views::take(std::min(tokensInOpening, limit / 2));
        return TokenIds(opening.begin(), opening.end());
    };
    const int64_t count = std::max<int64_t>(tokens / newTokensToLearnFrom, 1);
    Stage stage(job, msg("The float model is writing samples"), count);
    std::vector<TextSample> samples;
    while (std::ssize(samples) < count && (samples.empty() || !job.stopLearning.stop_requested())) {
        std::vector<TokenIds> prompts;
        const int64_t first = std::ssize(samples);
        for (int64_t text = first; text < std::min(first + textsToLearnFromAtOnce, count); ++text) {
            prompts.push_back(promptFor(text));
        }
        // Without end tokens, no row of the batch falls idle.
        const DecodingOptions options{
            .mostNewTokens = newTokensToLearnFrom, .temperature = 1, .seed = ~seed - first};
        for (const Written& text :
             inputSpec.teacher->write({}, prompts, {.context = limit}, options, job)) {
            samples.push_back(TextSample::of(text.whole(), static_cast<int>(samples.size()) + 1));
        }
        stage.advance(std::ssize(prompts));
    }
    return {std::make_shared<TextDataset>(promptsFile(), std::move(samples), inputSpec), inputSpec,
            seed};
}

} // namespace bitpress
