#include "engine/python/abilities.h"

#include "engine/core/text.h"
#include "engine/python/optional_runtimes.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {
namespace {

constexpr const char* oldestTorch = "2.9"; // the first to store a .pt2's weights unpickled

struct Need {
    std::string id;
    Message title;
    std::vector<std::string> packages;
    bool compiler = false;
    /// True if its packages need a separate environment, since they would replace this one's torch.
    bool ownEnvironment = false;
};

std::vector<Need> needs()
{
    return {
        {"factories", msg("Build your own models"), {"torch"}},
        {"torchvision_models", msg("Build torchvision models"), {"torch", "torchvision"}},
        {"timm_models", msg("Build timm models"), {"torch", "torchvision", "timm"}},
        {"text_models", msg("Open Hugging Face text models"), {"torch", "transformers"}},
        {"adapters", msg("Merge PEFT adapters"), {"torch", "transformers", "peft"}},
        {"vision_models",
         msg("Open Hugging Face vision models"),
         {"torch", "torchvision", "transformers"}},
        {"versatil_policies", msg("Open VersatIL policies"), {"torch", "versatil"}, false, true},
        {"tokenizing", msg("Read text samples"), {"tokenizers"}},
        {"tables", msg("Read Parquet and xlsx tables"), {"pyarrow", "openpyxl"}},
        {"downloading", msg("Download from the hub"), {"huggingface_hub"}},
        {"compiling", msg("Time .pt2 files under torch.compile"), {"torch", "numpy"}, true},
    };
}

void addOnce(std::vector<std::string>& names, const std::string& name)
{
    if (std::ranges::count(names, name) == 0) {
        names.push_back(name);
    }
}

Message obstacleTo(const Need& need, const Json& facts, PythonCheck& check)
{
    std::vector<std::string> lacking;
    for (const std::string& package : need.packages) {
        if (facts.at("faults").contains(package)) {
            return msg("%1 fails on import (%2)")
                .with(package, facts["faults"][package].get<std::string>());
        }
        const auto version = check.packages.find(package);
        const bool tooOld = package == "torch" && version != check.packages.end() &&
                            naturallyLess(version->second, oldestTorch);
        if (version == check.packages.end() || tooOld) {
            lacking.push_back(package == "torch" ? package + ">=" + oldestTorch : package);
            if (!need.ownEnvironment) {
                addOnce(check.toInstall, lacking.back());
            }
        }
    }
    if (!lacking.empty()) {
        return (need.ownEnvironment ? msg("needs %1, in an environment of its own")
                                    : msg("needs %1"))
            .with(join(lacking));
    }
    if (need.compiler && !facts.at("torch_headers").get<bool>()) {
        return msg("needs a Python whose torch has its C++ headers");
    }
    const bool lacksCompiler = need.compiler && facts.at("compiler").get<std::string>().empty();
    return lacksCompiler ? msg("needs a C++ compiler, such as g++") : Message();
}

} // namespace

std::string PythonCheck::installCommand() const
{
    std::string command = shellWord(python.string()) + " -m pip install";
    for (const std::string& package : toInstall) {
        command += " " + shellWord(package);
    }
    return command;
}

PythonCheck checkPython(const std::filesystem::path& python, const Job& job)
{
    std::vector<std::string> packages;
    for (const Need& need : needs()) {
        for (const std::string& package : need.packages) {
            addOnce(packages, package);
        }
    }
    Bridge bridge(python);
    const Json facts = bridge.call("check", {{"packages", packages}}, job);
    PythonCheck check{facts.at("executable").get<std::string>(), facts.at("python"),
                      facts.at("versions")};
    for (const Need& need : needs()) {
        check.abilities.push_back({need.id, need.title, obstacleTo(need, facts, check)});
    }
    for (const OptionalRuntime* runtime : OptionalRuntime::all()) {
        const bool isThere = runtime->isInstalled() ||
                             bridge.call("has_runtime", {{"name", runtime->id}}, job).get<bool>();
        check.abilities.push_back(
            {runtime->id, msg("Write and run %1 files").with(runtime->extension),
             isThere ? Message()
                     : msg("needs %1, in an environment of its own").with(runtime->title)});
    }
    return check;
}

} // namespace bitpress
