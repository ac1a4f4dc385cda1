#include "engine/checkpoint/sidecar_files.h"

#include "engine/checkpoint/kinds.h"
#include "engine/core/text.h"
#include "engine/core/unicode.h"

#include <nlohmann/json.hpp>

#include <set>

namespace bitpress {
namespace {

/// An allowlist, since a secret such as "hf_token.txt" may lie beside the tokenizer's files.
bool isReadByTokenizers(const std::string& name)
{
    static const std::set<std::string> names{"tokenizer.json",    "special_tokens_map.json",
                                             "added_tokens.json", "vocab.txt",
                                             "vocab.json",        "merges.txt",
                                             "bpe.codes",         "chat_template.jinja",
                                             "source.spm",        "target.spm",
                                             "entity_vocab.json", "tekken.json",
                                             "normalizer.json"};
    const bool isSentencePiece = name.ends_with(".model") &&
                                 (name.find("token") != std::string::npos ||
                                  name.find("piece") != std::string::npos || name == "spm.model");
    return names.contains(name) || isSentencePiece;
}

} // namespace

std::string withoutFolders(const std::string& text)
{
    const bool isPath = text.size() > 1 && (text.starts_with('/') || text.starts_with("~/"));
    return isPath ? (fs::path(text) / "").parent_path().filename().string() : text;
}

void copySettings(const fs::path& from, const fs::path& to)
{
    using Settings = nlohmann::ordered_json;
    const std::function<void(Settings&)> forget = [&](Settings& settings) {
        for (const auto& [key, value] : settings.items()) {
            if (value.is_object()) {
                forget(value);
            } else if (value.is_string() && (key.ends_with("_path") || key.ends_with("_file") ||
                                             key.ends_with("_dir"))) {
                value = withoutFolders(value.get<std::string>());
            }
        }
    };
    readJsonFile(from); // called only for its error message if the JSON is invalid
    Settings settings = Settings::parse(decodeText(readFile(from), from), nullptr, true, true);
    forget(settings);
    writeFile(to, settings.dump(2) + "\n");
}

void copyConfigurations(const fs::path& from, const fs::path& to)
{
    for (const char* name : {"config.json", "generation_config.json", "preprocessor_config.json"}) {
        if (fs::is_regular_file(from / name)) {
            copySettings(from / name, to / name);
        }
    }
}

void copyTokenizer(const fs::path& from, const fs::path& to)
{
    fs::create_directories(to);
    for (const fs::directory_entry& entry : entriesOf(from)) {
        const std::string name = entry.path().filename().string();
        if (name == "tokenizer_config.json") {
            copySettings(entry, to / name);
        } else if (entry.is_regular_file() && isReadByTokenizers(name)) {
            writeFile(to / name, readFile(entry));
        }
    }
}

} // namespace bitpress
