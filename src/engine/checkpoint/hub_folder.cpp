#include "engine/checkpoint/hub_folder.h"

#include "engine/checkpoint/kinds.h"
#include "engine/core/json.h"
#include "engine/core/text.h"
#include "engine/formats/containment.h"

#include <nlohmann/json.hpp>

#include <set>

namespace bitpress {
namespace {

/// Descends only into sentence-transformers' numbered step folders, such as "1_Pooling".
void addSmallFiles(const fs::path& folder, std::vector<fs::path>& files, bool inStep)
{
    static const std::set<std::string> endings{".json", ".txt",   ".model",    ".py",  ".codes",
                                               ".spm",  ".jinja", ".tiktoken", ".bpe", ".vocab"};
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        const std::string name = entry.path().filename().string();
        if (!entry.is_directory() && (inStep || endings.contains(extensionOf(entry)))) {
            files.push_back(entry);
        } else if (!inStep && name.front() >= '0' && name.front() <= '9') {
            addSmallFiles(memberOf(folder, name), files, true);
        }
    }
}

/// A tokenizer's constructor may treat any setting as a path, so every string is checked as one.
void requireSettingsContained(const fs::path& folder)
{
    // These keys record paths on the author's machine, which transformers never opens.
    static const std::set<std::string> history{"_name_or_path", "name_or_path", "tokenizer_file",
                                               "special_tokens_map_file"};
    const fs::path file = folder / "tokenizer_config.json";
    const Json settings = fs::exists(file) ? readJsonFile(file) : Json();
    for (const auto& [key, setting] : settings.items()) {
        for (const Json& value : history.contains(key) ? Json() : setting) {
            const fs::path name = value.is_string() ? value.get<std::string>() : "";
            std::error_code ignored;
            if (fs::is_regular_file(folder / name, ignored)) {
                memberOf(folder, name);
            } else if (fs::is_regular_file(name, ignored) && !key.ends_with("token")) {
                memberOf(folder, fs::absolute(name)); // relative to Python's working folder
            }
        }
    }
}

/// Checks the step paths in sentence-transformers' modules.json; the bridge uses their last parts.
void requireStepsContained(const fs::path& folder)
{
    const fs::path file = folder / "modules.json";
    for (const Json& step : fs::exists(file) ? readJsonFile(file) : Json()) {
        const Json path = step.is_object() ? step.value("path", Json()) : Json();
        for (const fs::path& part : fs::path(path.is_string() ? path.get<std::string>() : "")) {
            if (!part.empty() && part != ".") {
                memberOf(folder, part);
            }
        }
    }
}

bool mayBeTokenizerFile(const std::string& name)
{
    return name.find("token") != std::string::npos || name.starts_with("vocab") ||
           name == "merges.txt" || name == "bpe.codes" || name.ends_with("vocab.json") ||
           name == "tekken.json" || name.ends_with(".model") || name.ends_with(".spm");
}

} // namespace

std::vector<fs::path> smallFilesOf(const fs::path& folder)
{
    requireFilesContained(folder);
    requireTokenizerContained(folder);
    if (const Json config = jsonObjectIn(folder / "config.json"); config.is_object()) {
        for (const char* key : {"transformers_weights", "configuration_files"}) {
            for (const Json& name : config.value(key, Json())) {
                memberOf(folder, name.is_string() ? name.get<std::string>() : "config.json");
            }
        }
    }
    requireStepsContained(folder);
    std::vector<fs::path> files;
    addSmallFiles(folder, files, false);
    return files;
}

void requireTokenizerContained(const fs::path& folder)
{
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        const std::string name = entry.path().filename().string();
        if ((mayBeTokenizerFile(name) && !entry.is_directory()) ||
            name.find("chat_template") != std::string::npos) {
            memberOf(folder, name);
        }
    }
    requireSettingsContained(folder);
}

void requireConsentToCode(const fs::path& folder, bool trusted)
{
    std::set<std::string> named;
    for (const char* name : {"config.json", "tokenizer_config.json", "preprocessor_config.json"}) {
        const Json config = fs::exists(folder / name) ? readJsonFile(folder / name) : Json();
        for (const Json& reference :
             config.contains("auto_map") ? config["auto_map"].flatten() : Json()) {
            if (reference.is_string()) {
                named.insert(reference.get<std::string>());
            }
        }
    }
    if (!named.empty() && !trusted) {
        throw Error(
            Error::Kind::NeedsConsent,
            msg("%1 brings Python code of its own, which would run with your rights: %2.")
                .with(folder, joinSome({named.begin(), named.end()})),
            msg("Read the code, and go on only if you trust it%s.").pointingTo("trust-code"));
    }
}

} // namespace bitpress
