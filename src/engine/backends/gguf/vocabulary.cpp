#include "engine/backends/gguf/vocabulary.h"

#include "engine/core/text.h"
#include "engine/core/unicode.h"

#include <nlohmann/json.hpp>

#include <unordered_map>

namespace bitpress {
namespace {

enum TokenType : int32_t { Normal = 1, Unknown, Control, UserDefined, Unused, Byte };

Error unknownTokenizer(const Message& why)
{
    return inputError(msg("The model's tokenizer cannot be written as GGUF: %1.").with(why),
                      msg("Export as ONNX."));
}

/// The steps of one stage of a tokenizer.json, which may be a sequence of them, or null.
std::vector<Json> stepsOf(const Json& tokenizer, const char* stage, const char* list)
{
    const Json step = tokenizer.value(stage, Json());
    if (step.is_null()) {
        return {};
    }
    return step.contains(list) ? step[list].get<std::vector<Json>>() : std::vector<Json>(1, step);
}

/// llama.cpp has each rule for splitting a text into words built in, under a name.
std::string splittingRuleOf(const Json& tokenizer)
{
    const auto withDigits = [](const std::string& digits) {
        return R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|)" + digits +
               R"(| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+ ByteLevel)";
    };
    const std::map<std::string, std::string> rules{{"ByteLevel", "gpt-2"},
                                                   {"Digits ByteLevel", "smollm"},
                                                   {withDigits(R"(\p{N})"), "qwen2"},
                                                   {withDigits(R"(\p{N}{1,3})"), "llama-bpe"}};
    std::vector<std::string> steps;
    for (const Json& step : stepsOf(tokenizer, "pre_tokenizer", "pretokenizers")) {
        steps.push_back(step.value("/pattern/Regex"_json_pointer, step.value("type", "")));
    }
    const auto found = rules.find(join(steps, " "));
    if (found == rules.end()) {
        throw unknownTokenizer(
            msg("it splits words unlike those of GPT-2, SmolLM, Qwen2 and Llama"));
    }
    return found->second;
}

class VocabularyWriter {
public:
    VocabularyWriter(Gguf& file, const fs::path& folder, int64_t size)
        : m_file(file), m_tokenizer(jsonObjectIn(folder / "tokenizer.json")),
          m_settings(jsonObjectIn(folder / "tokenizer_config.json")), m_tokens(size),
          m_types(size, Unused)
    {
        if (m_tokenizer.is_null() || !m_tokenizer.at("model").contains("merges")) {
            throw unknownTokenizer(msg("it has no tokenizer.json with byte-pair merges"));
        }
        m_settings = m_settings.is_null() ? Json::object() : m_settings;
    }

    void addTokens()
    {
        const Json& model = m_tokenizer["model"];
        const bool isSentencePiece = model.value("byte_fallback", false);
        for (const auto& [text, id] : model.at("vocab").items()) {
            const bool isByte = isSentencePiece && text.size() == 6 && text.starts_with("<0x");
            place(text, id, isByte ? Byte : Normal);
        }
        for (const Json& token : m_tokenizer.value("added_tokens", Json::array())) {
            const bool isUnknown =
                isSentencePiece && token.at("content") == model.value("unk_token", Json());
            const TokenType type = token.value("special", false) ? Control : UserDefined;
            place(token.at("content"), token.at("id"), isUnknown ? Unknown : type);
        }
        for (size_t id = 0; id < m_tokens.size(); ++id) {
            m_tokens[id] = m_types[id] == Unused ? "[PAD" + std::to_string(id) + "]" : m_tokens[id];
        }
        set("tokens", m_tokens);
        set("token_type", m_types);
        isSentencePiece ? addScores() : addMerges();
    }

    void addSpecialTokens(const Json& configuration, const TokenIds& endTokens)
    {
        for (const auto& [ours, theirs] : std::map<std::string, std::string>{
                 {"bos", "bos"}, {"eos", "eos"}, {"unk", "unknown"}, {"pad", "padding"}}) {
            Json text = m_settings.value(ours + "_token", Json());
            text = text.is_object() ? text.at("content") : text;
            const Json number = configuration.value(ours + "_token_id", Json());
            if (text.is_string() && m_ids.contains(text)) {
                set(theirs + "_token_id", m_ids.at(text));
            } else if (number.is_number_unsigned() && number < m_tokens.size()) {
                set(theirs + "_token_id", number.get<uint32_t>());
            }
        }
        // llama.cpp stops at any of these three, and the first is the tokenizer's own.
        std::vector<std::string> free{"eom", "eot", "eos"};
        const auto own = m_file.metadata.find("tokenizer.ggml.eos_token_id");
        free.resize(own != m_file.metadata.end() ? 2 : 3);
        for (const int64_t token : endTokens) {
            const Gguf::Value id = static_cast<uint32_t>(token);
            if (!free.empty() && (own == m_file.metadata.end() || own->second != id)) {
                set(free.back() + "_token_id", id);
                free.pop_back();
            }
        }
        Json frame = Json::array({Json::object()});
        for (const Json& step : stepsOf(m_tokenizer, "post_processor", "processors")) {
            frame = step.value("single", frame);
        }
        set("add_bos_token", frame.at(0).contains("SpecialToken"));
        set("add_eos_token", frame.back().contains("SpecialToken"));
    }

    void addChatTemplate(const fs::path& file)
    {
        const Json given = fs::exists(file) ? Json(decodeText(readFile(file), file))
                                            : m_settings.value("chat_template", Json());
        if (given.is_string()) {
            m_file.metadata["tokenizer.chat_template"] = given.get<std::string>();
        }
        for (const Json& named : given.is_array() ? given : Json::array()) {
            const std::string name = named.at("name");
            m_file.metadata["tokenizer.chat_template" + (name == "default" ? "" : "." + name)] =
                named.at("template").get<std::string>();
        }
    }

private:
    void set(const std::string& key, Gguf::Value value)
    {
        m_file.metadata["tokenizer.ggml." + key] = std::move(value);
    }

    void place(const std::string& text, const Json& number, TokenType type)
    {
        if (!number.is_number_unsigned()) {
            throw unknownTokenizer(msg("a token has the id %1").with(number.dump()));
        }
        if (number < m_tokens.size()) { // the model could not read a later one anyway
            const uint32_t id = number;
            m_tokens[id] = text;
            m_types[id] = type;
            m_ids[text] = id;
        }
    }

    /// With a space between the halves. Newer files hold them as pairs.
    std::vector<std::string> merges() const
    {
        std::vector<std::string> all;
        for (const Json& merge : m_tokenizer["model"]["merges"]) {
            all.push_back(merge.is_string() ? merge.get<std::string>() : join(merge, " "));
        }
        return all;
    }

    void addMerges()
    {
        set("model", std::string("gpt2"));
        set("pre", splittingRuleOf(m_tokenizer));
        set("merges", merges());
    }

    /// SentencePiece makes the best-scoring token first, which is the one with the earliest merge.
    void addScores()
    {
        const std::vector<std::string> all = merges();
        std::vector<float> scores(m_tokens.size(), -static_cast<float>(all.size()));
        for (size_t rank = 0; rank < all.size(); ++rank) {
            if (const auto made = m_ids.find(join(split(all[rank], ' '), ""));
                made != m_ids.end()) {
                scores[made->second] = std::max(scores[made->second], -static_cast<float>(rank));
            }
        }
        bool addsSpace = false;
        for (const auto& [stage, list] :
             {std::pair("normalizer", "normalizers"), {"pre_tokenizer", "pretokenizers"}}) {
            for (const Json& step : stepsOf(m_tokenizer, stage, list)) {
                addsSpace = addsSpace || step.at("type") == "Prepend" ||
                            (step.at("type") == "Metaspace" &&
                             step.value("prepend_scheme", "always") != "never");
            }
        }
        set("model", std::string("llama"));
        set("scores", scores);
        set("add_space_prefix", addsSpace);
    }

    Gguf& m_file;
    Json m_tokenizer;
    Json m_settings;
    std::vector<std::string> m_tokens;
    std::vector<int32_t> m_types;
    std::unordered_map<std::string, uint32_t> m_ids;
};

} // namespace

void addVocabulary(Gguf& file, const fs::path& folder, int64_t size, const Json& configuration,
                   const TokenIds& endTokens)
try {
    VocabularyWriter writer(file, folder, size);
    writer.addTokens();
    writer.addSpecialTokens(configuration, endTokens);
    writer.addChatTemplate(folder / "chat_template.jinja");
} catch (const Json::exception& error) {
    throw unknownTokenizer(Message::verbatim(error.what()));
}

} // namespace bitpress
