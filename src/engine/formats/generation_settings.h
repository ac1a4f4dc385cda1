#pragma once

#include "engine/core/json.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace bitpress {

using TokenIds = std::vector<int64_t>;

/// The rules by which a model writes, from its generation_config.json.
struct GenerationSettings {
    /// The most tokens that the decoder can read, with those of the prompt.
    int64_t context = 1024;
    /// An encoder-decoder's prompt. The token of a clip's language goes after the first.
    TokenIds startTokens;
    /// A recognizer's token for each language's code.
    std::map<std::string, int64_t> languages;
    TokenIds endTokens;
    TokenIds suppressedTokens;
    TokenIds suppressedFirstTokens;
    double repetitionPenalty = 1;
    int64_t noRepeatNgramSize = 0;
    int64_t minLength = 0;
    /// Whether the tokenizer has a chat template.
    bool chats = false;
    /// The text that goes before a source, by task: "summarization", "translation_en_to_de".
    std::map<std::string, std::string> prefixes;

    /// `where` names the object in errors.
    static GenerationSettings fromJson(const Json& json, const std::string& where);
    Json toJson() const;
};

} // namespace bitpress
