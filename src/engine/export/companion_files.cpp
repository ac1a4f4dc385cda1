#include "engine/export/companion_files.h"

#include "engine/checkpoint/hub_folder.h"
#include "engine/checkpoint/kinds.h"
#include "engine/checkpoint/versatil_run.h"
#include "engine/core/text.h"
#include "engine/core/unicode.h"
#include "engine/formats/containment.h"
#include "engine/formats/weights/weights_file.h"
#include "engine/formats/yaml.h"

#include <nlohmann/json.hpp>

#include <set>

namespace bitpress {
namespace {

/// "data" for "/home/ann/data/"; any other text as it is.
std::string withoutFolders(const std::string& text)
{
    const bool isPath = text.size() > 1 && (text.starts_with('/') || text.starts_with("~/"));
    return isPath ? (fs::path(text) / "").parent_path().filename().string() : text;
}

/// Hugging Face's libraries note where they loaded things from, and never read that again.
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
    readJsonFile(from); // says what is wrong with it, if anything is
    Settings settings = Settings::parse(decodeText(readFile(from), from), nullptr, true, true);
    forget(settings);
    writeFile(to, settings.dump(2) + "\n");
}

/// By name, since a file such as "hf_token.txt" may lie beside them.
bool isReadByTokenizers(const std::string& name)
{
    static const std::set<std::string> names{"tokenizer.json",    "special_tokens_map.json",
                                             "added_tokens.json", "vocab.txt",
                                             "vocab.json",        "merges.txt",
                                             "bpe.codes",         "chat_template.jinja",
                                             "source.spm",        "target.spm",
                                             "entity_vocab.json", "tekken.json"};
    const bool isSentencePiece = name.ends_with(".model") &&
                                 (name.find("token") != std::string::npos ||
                                  name.find("piece") != std::string::npos || name == "spm.model");
    return names.contains(name) || isSentencePiece;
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

/// VersatIL keeps each of its tokenizers in a folder, as a state and a Hugging Face tokenizer.
void copyPolicyTokenizers(const fs::path& from, const fs::path& to)
{
    copyTokenizer(from, to);
    for (const fs::directory_entry& entry : entriesOf(from)) {
        const fs::path name = entry.path().filename();
        if (entry.is_directory() && !name.string().starts_with('.')) {
            copyPolicyTokenizers(entry, to / name);
        } else if (extensionOf(name) == ".pt") {
            writeFile(to / name, readFile(entry));
        }
    }
}

std::optional<std::string> sharedSetting(const std::string& key, const std::string& value)
{
    static const std::set<std::string> personal{"entity", "user", "username", "password", "secret"};
    const std::vector<std::string> words = wordsOf(key);
    const std::string whole = join(words, "_");
    const bool isSecret = whole.ends_with("api_key") || whole.ends_with("hf_token") ||
                          whole.ends_with("access_token") || whole.ends_with("auth_token");
    if (isSecret || (!words.empty() && personal.contains(words.back()))) {
        return std::nullopt;
    }
    return withoutFolders(value);
}

void requireOnlyTensors(const fs::path& file)
{
    if (const std::vector<std::string> code = readWeights(file).namedCode; !code.empty()) {
        throw inputError(
            msg("%1 names code, which must not pass into a bundle: %2.").with(file, joinSome(code)),
            msg("Save it again as a plain dictionary of tensors."));
    }
}

} // namespace

void copyCompanions(const Checkpoint& checkpoint, bool takesText, const fs::path& bundle)
{
    const auto& [tokenizer, policy, trustCode] = checkpoint.companions;
    if (takesText && !tokenizer.empty()) {
        copyTokenizer(tokenizer, bundle / "tokenizer");
    }
    if (policy.empty()) {
        return;
    }
    writeFile(bundle / versatilConfigFile,
              editedYaml(memberOf(policy, versatilConfigFile), sharedSetting));
    requireOnlyTensors(policy / normalizerFile);
    writeFile(bundle / normalizerFile, readFile(policy / normalizerFile));
    if (fs::is_directory(memberOf(policy, "tokenizer"))) {
        copyPolicyTokenizers(policy / "tokenizer", bundle / "tokenizer");
    }
}

void copyServingFiles(const Checkpoint& checkpoint, const fs::path& bundle)
{
    copySettings(checkpoint.source.location / "config.json", bundle / "config.json");
    copyTokenizer(checkpoint.companions.tokenizer, bundle);
}

} // namespace bitpress
