#include "engine/core/text.h"
#include "engine/core/unicode.h"
#include "engine/data/text_records.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {
namespace {

const std::vector<std::string> chatTitles{"messages", "conversations", "conversation"};

/// The text under the first of the keys that has one. A list of parts gives its texts, joined.
std::optional<std::string> chatField(const Json& turn, std::initializer_list<const char*> keys)
{
    for (const char* key : keys) {
        const Json field = turn.is_object() ? turn.value(key, Json()) : Json();
        if (field.is_string()) {
            return field.get<std::string>();
        }
        if (field.is_array()) {
            std::string text;
            for (const Json& part : field) {
                text += chatField(part, {"text"}).value_or("");
            }
            return text;
        }
    }
    return std::nullopt;
}

} // namespace

bool holdsChats(const Records& records)
{
    const std::optional<size_t> column = records.columnTitled(chatTitles);
    return column && std::ranges::any_of(records.rows, [&](const TableRow& row) {
               return row.cell(*column).starts_with('[');
           });
}

Json readChat(const std::string& text, const Message& where)
{
    static const std::map<std::string, std::string> shareGptRoles{{"human", "user"},
                                                                  {"gpt", "assistant"}};
    checkJsonLimits(text, where.text());
    const Json given = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    const Json turns = given.is_object() ? given.value("messages", Json()) : given;
    Json chat = Json::array();
    for (const Json& turn : turns.is_array() ? turns : Json::array()) {
        const std::optional<std::string> role = chatField(turn, {"role", "from"});
        const std::optional<std::string> content = chatField(turn, {"content", "value"});
        if (role && content) {
            const std::string name = toLower(trimmed(withoutPunctuation(*role, "_-")));
            chat.push_back({{"role", shareGptRoles.contains(name) ? shareGptRoles.at(name) : name},
                            {"content", *content}});
        }
    }
    if (chat.empty() || chat.size() < turns.size()) {
        throw inputError(
            msg("%1 is not a chat.").with(where),
            msg("Write its messages as [{\"role\": \"user\", \"content\": \"…\"}, …]."));
    }
    return chat;
}

std::vector<TextSample> samplesOfChats(const Records& records, const SourceRequest& request,
                                       int64_t limit)
{
    const std::optional<GenerationSettings>& settings = request.inputSpec.card.generation;
    if (settings && !settings->chats) {
        throw inputError(
            msg("%1 holds chats, but the model has no chat template.").with(request.path),
            msg("Give plain text, or open the model's instruction-tuned form."));
    }
    const size_t column = records.columnTitled(chatTitles).value();
    Json chats = Json::array();
    for (const TableRow& row : records.rows) {
        chats.push_back(readChat(row.cell(column), records.placeOf(row)));
    }
    request.job.begin(msg("Tokenizing"));
    const std::vector<TokenIds> encoded = request.inputSpec.tokenizer->use(
        [&](Tokenizer& tokenizer) { return tokenizer.encodeChats(chats, request.job); });
    std::vector<TextSample> samples;
    for (size_t i = 0; i < encoded.size(); ++i) {
        // One token alone predicts nothing.
        for (auto start = encoded[i].begin(); encoded[i].end() - start > 1;) {
            const auto end = start + std::min(limit, encoded[i].end() - start);
            samples.push_back(
                TextSample::of({std::exchange(start, end), end}, records.rows[i].line));
        }
    }
    request.job.note(msg("%1 is read as %2 chats, through the model's template, in %3 windows.",
                         "%1 is read as %2 chat, through the model's template, in %3 windows.",
                         std::ssize(encoded))
                         .with(request.path.filename(), encoded.size(), samples.size()));
    return samples;
}

} // namespace bitpress
