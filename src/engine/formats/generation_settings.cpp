#include "engine/formats/generation_settings.h"

#include "engine/formats/json_fields.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr int64_t highestToken = 1'000'000'000;
constexpr int64_t longestContext = 100'000'000;

const std::map<std::string, TokenIds GenerationSettings::*> tokenLists{
    {"start_tokens", &GenerationSettings::startTokens},
    {"end_tokens", &GenerationSettings::endTokens},
    {"suppressed_tokens", &GenerationSettings::suppressedTokens},
    {"suppressed_first_tokens", &GenerationSettings::suppressedFirstTokens}};

template <typename Value>
std::map<std::string, Value> readTableOf(const JsonFields& fields, const std::string& key,
                                         bool (Json::*isValue)() const noexcept,
                                         const Message& expected)
{
    const Json* table = fields.find(key);
    if (table != nullptr && (!table->is_object() || !std::ranges::all_of(*table, isValue))) {
        throw fields.wrongValue(key, expected);
    }
    return table != nullptr ? table->get<std::map<std::string, Value>>()
                            : std::map<std::string, Value>();
}

} // namespace

GenerationSettings GenerationSettings::fromJson(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where,
                            {"context", "start_tokens", "languages", "end_tokens",
                             "suppressed_tokens", "suppressed_first_tokens", "repetition_penalty",
                             "no_repeat_ngram_size", "min_length", "chats", "prefixes"});
    GenerationSettings settings;
    settings.context = fields.integer("context", 2, longestContext).value_or(settings.context);
    for (const auto& [key, list] : tokenLists) {
        for (const double token : fields.numbers(key)) {
            if (token < 0 || token > highestToken) {
                throw fields.wrongValue(key, msg("a list of token ids"));
            }
            (settings.*list).push_back(static_cast<int64_t>(token));
        }
    }
    settings.languages = readTableOf<int64_t>(fields, "languages", &Json::is_number_unsigned,
                                              msg("an object from languages to token ids"));
    settings.prefixes = readTableOf<std::string>(fields, "prefixes", &Json::is_string,
                                                 msg("an object from tasks to texts"));
    settings.repetitionPenalty = fields.number("repetition_penalty", 0.01, 100).value_or(1);
    settings.noRepeatNgramSize = fields.integer("no_repeat_ngram_size", 0, 1000).value_or(0);
    settings.minLength = fields.integer("min_length", 0, longestContext).value_or(0);
    settings.chats = fields.flag("chats").value_or(false);
    return settings;
}

Json GenerationSettings::toJson() const
{
    Json json{{"context", context},
              {"languages", languages},
              {"prefixes", prefixes},
              {"repetition_penalty", repetitionPenalty},
              {"no_repeat_ngram_size", noRepeatNgramSize},
              {"min_length", minLength},
              {"chats", chats}};
    for (const auto& [key, list] : tokenLists) {
        json[key] = this->*list;
    }
    return json;
}

} // namespace bitpress
