#include "engine/data/tokenizer.h"

#include "engine/core/error.h"
#include "engine/python/bridge.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

namespace bitpress {
namespace {

constexpr size_t textsAtOnce = 1000;
constexpr size_t passagesAtOnce = 100;

} // namespace

Tokenizer::Tokenizer(SidecarFiles files) : m_files(std::move(files))
{
    if (m_files.tokenizer.empty()) {
        throw inputError(msg("The model has no tokenizer, so it cannot be given text."),
                         msg("Save its tokenizer into the folder that holds the model, with "
                             "save_pretrained, or give token ids as an .npz file."));
    }
    m_bridge = std::make_unique<Bridge>();
}

Tokenizer::~Tokenizer() = default;

Json Tokenizer::arguments() const
{
    return {{"folder", m_files.tokenizer.string()}, {"trust_code", m_files.trustCode}};
}

std::vector<Tokens> Tokenizer::encode(const std::vector<Text>& texts, std::optional<int64_t> limit,
                                      const Job& job)
{
    Stage stage(job, msg("Tokenizing"), std::ssize(texts));
    std::vector<Tokens> encoded;
    while (encoded.size() < texts.size()) {
        const auto part = std::span(texts).subspan(
            encoded.size(), std::min(textsAtOnce, texts.size() - encoded.size()));
        Json request = arguments();
        request["limit"] = limit ? Json(*limit) : Json();
        request["pairs"] = Json::array();
        for (const Text& text : part) {
            request["texts"].push_back(text.words.empty() ? Json(text.first) : Json(text.words));
            if (text.second) {
                request["pairs"].push_back(*text.second);
            }
        }
        const Json results = m_bridge->call("tokenize", request, job);
        for (size_t i = 0; i < part.size(); ++i) {
            const Json& result = results.at(i);
            encoded.push_back(
                {result.at("ids"), result.at("types"), result.at("words"), result.at("cut")});
        }
        stage.advance(std::ssize(part));
    }
    return encoded;
}

std::vector<std::vector<Tokens>> Tokenizer::encodePassages(const std::vector<Text>& pairs,
                                                           int64_t limit, const Job& job)
{
    Stage stage(job, msg("Tokenizing"), std::ssize(pairs));
    std::vector<std::vector<Tokens>> encoded;
    for (size_t first = 0; first < pairs.size(); first += passagesAtOnce) {
        Json request = arguments();
        request["limit"] = limit;
        for (size_t i = first; i < std::min(first + passagesAtOnce, pairs.size()); ++i) {
            request["questions"].push_back(pairs[i].first);
            request["passages"].push_back(pairs[i].second.value_or(""));
        }
        for (const Json& windows : m_bridge->call("tokenize_passages", request, job)) {
            encoded.emplace_back();
            for (const Json& window : windows) {
                Tokens tokens{window.at("ids"), window.at("types"), {}, window.at("cut")};
                for (const Json& span : window.at("spans")) {
                    tokens.spans.push_back({span.at(0), span.at(1)});
                }
                encoded.back().push_back(std::move(tokens));
            }
        }
        stage.advance(std::ssize(request["questions"]));
    }
    return encoded;
}

std::vector<int32_t> Tokenizer::prefixTokens(const Job& job)
{
    constexpr int64_t enough = 64;
    const std::vector<int32_t> bare = encode({{"a"}}, {}, job).at(0).ids;
    std::vector<int32_t> whole = encode({{"a"}}, enough, job).at(0).ids;
    whole.erase(std::ranges::search(whole, bare).begin(), whole.end());
    return whole;
}

std::vector<std::string> Tokenizer::tokenTexts(const std::vector<int64_t>& ids, const Job& job)
{
    Json request = arguments();
    request["ids"] = ids;
    return m_bridge->call("token_texts", request, job);
}

std::vector<TokenIds> Tokenizer::encodeChats(const Json& chats, const Job& job)
{
    Json request = arguments();
    request["chats"] = chats;
    return m_bridge->call("tokenize_chats", request, job);
}

std::vector<std::string> Tokenizer::decode(const std::vector<TokenIds>& sequences, const Job& job)
{
    Json request = arguments();
    request["sequences"] = sequences;
    return m_bridge->call("detokenize", request, job);
}

std::string Tokenizer::normalizeTranscript(const std::string& text, bool isEnglish, const Job& job)
{
    return m_bridge->call(
        "normalize_transcript",
        {{"folder", m_files.tokenizer.string()}, {"text", text}, {"english", isEnglish}}, job);
}

} // namespace bitpress
