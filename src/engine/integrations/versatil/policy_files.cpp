#include "engine/integrations/versatil/policy_files.h"

#include "engine/checkpoint/kinds.h"
#include "engine/checkpoint/sidecar_files.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/containment.h"
#include "engine/formats/weights/weights_file.h"
#include "engine/formats/yaml.h"
#include "engine/integrations/versatil/run.h"

#include <set>

namespace bitpress {
namespace {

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

void copyPolicyFiles(const fs::path& run, const fs::path& bundle)
{
    writeFile(bundle / versatilConfigFile,
              editedYaml(memberOf(run, versatilConfigFile), sharedSetting));
    requireOnlyTensors(run / normalizerFile);
    writeFile(bundle / normalizerFile, readFile(run / normalizerFile));
    if (fs::is_directory(memberOf(run, "tokenizer"))) {
        copyPolicyTokenizers(run / "tokenizer", bundle / "tokenizer");
    }
}

} // namespace bitpress
