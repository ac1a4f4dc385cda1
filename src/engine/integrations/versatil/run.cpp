
#include "engine/integrations/versatil/run.h"

#include "engine/checkpoint/kinds.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/containment.h"
#include "engine/formats/yaml.h"

#include <nlohmann/json.hpp>

#include <set>

namespace bitpress {
namespace {

/// The value at a JSON pointer; null if there is none.
Json at(const Json& json, const std::string& path)
{
    const Json::json_pointer pointer(path);
    return json.contains(pointer) ? json.at(pointer) : Json();
}

std::string textAt(const Json& json, const std::string& path)
{
    const Json value = at(json, path);
    return value.is_string() ? value.get<std::string>() : "";
}

int64_t numberAt(const Json& json, const std::string& path)
{
    const Json value = at(json, path);
    return value.is_number_integer() ? value.get<int64_t>() : 0;
}

std::string classAt(const Json& json, const std::string& path)
{
    const std::string target = textAt(json, path + "/_target_");
    return target.substr(target.rfind('.') + 1);
}

std::vector<SpaceEntry> spaceOf(const Json& entries, int64_t horizon)
{
    std::vector<SpaceEntry> space;
    for (const auto& [key, entry] : entries.items()) {
        SpaceEntry& port = space.emplace_back(textAt(entry, "/camera_key"), classAt(entry, ""));
        if (port.key.empty()) {
            const size_t colon = key.find(':');
            const bool isComputed = key.starts_with("${") && colon != std::string::npos;
            port.key = isComputed ? toLower(key.substr(colon + 1, key.size() - colon - 2)) : key;
        }
        port.kind = port.kind.substr(0, port.kind.rfind("Metadata"));
        port.shape = {horizon};
        for (const char* size : {"/image_height", "/image_width", "/dimension",
                                 "/prediction_dimension", "/source_metadata/dimension"}) {
            if (numberAt(entry, size) > 0) {
                port.shape.push_back(numberAt(entry, size));
            }
        }
    }
    return space;
}

void collectForeignCode(const Json& json, std::set<std::string>& targets)
{
    if (!json.is_structured()) {
        return;
    }
    if (const std::string target = textAt(json, "/_target_");
        !target.empty() && !target.starts_with("versatil.")) {
        targets.insert(target);
    }
    for (const Json& child : json) {
        collectForeignCode(child, targets);
    }
}

} // namespace

TrainingRun readVersatilRun(const fs::path& folder)
{
    const fs::path file = memberOf(folder, versatilConfigFile);
    const Json config = readYamlFile(file);
    TrainingRun run{spaceOf(at(config, "/task/observation_space/observations_metadata"),
                            numberAt(config, "/task/observation_horizon")),
                    spaceOf(at(config, "/task/action_space/actions_metadata"),
                            numberAt(config, "/task/prediction_horizon")),
                    classAt(config, "/policy/algorithm"),
                    textAt(config, "/task/dataset_schema/zarr_path")};
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        if (extensionOf(entry) == ".ckpt") {
            run.checkpoints.push_back(entry.path().filename().string());
        }
    }
    std::set<std::string> targets;
    collectForeignCode(config, targets);
    run.foreignCode.assign(targets.begin(), targets.end());
    return run;
}

void requireConsentToRun(const fs::path& folder, bool trusted)
{
    if (trusted) {
        return;
    }
    std::vector<std::string> foreign = readVersatilRun(folder).foreignCode;
    if (fs::is_directory(folder / "tokenizer")) {
        foreign.insert(foreign.begin(), "tokenizer/**/*.pt"); // pickles, which can run any code
    }
    throw Error(Error::Kind::NeedsConsent,
                (foreign.empty()
                     ? msg("VersatIL runs the Python code that %1 names, with your rights.")
                     : msg("VersatIL runs the Python code that %1 names, with your rights. Apart "
                           "from its own, that is: %2."))
                    .with(folder / versatilConfigFile, joinSome(foreign, 12)),
                msg("Read the file, and go on only if you trust it%s.").pointingTo("trust-code"));
}

} // namespace bitpress
