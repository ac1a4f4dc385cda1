#include "engine/checkpoint/architectures.h"

#include "engine/core/text.h"
#include "engine/python/bridge.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {

std::vector<ArchitectureSuggestion> suggestArchitectures(const WeightsFile& file,
                                                         const WeightSet& set, const Job& job)
{
    job.begin(msg("Looking for architectures that fit"));
    Json shapes = Json::object();
    for (const StoredTensor& tensor : set.tensors) {
        shapes[tensor.name] = tensor.shape;
    }
    std::vector<ArchitectureSuggestion> suggestions;
    for (const Json& found : Bridge().call(
             "suggest", {{"shapes", shapes}, {"cache", (cacheFolder() / "architectures").string()}},
             job)) {
        suggestions.push_back({found.at("name"), found.at("faults")});
    }
    const std::string recorded = ":" + split(toLower(file.architecture), '.').front();
    std::ranges::stable_partition(suggestions, [&](const ArchitectureSuggestion& suggestion) {
        return suggestion.name.ends_with(recorded);
    });
    return suggestions;
}

Message describe(const std::vector<ArchitectureSuggestion>& suggestions)
{
    std::vector<std::string> names;
    names.reserve(suggestions.size());
    for (const ArchitectureSuggestion& suggestion : suggestions) {
        names.push_back(suggestion.name);
    }
    if (names.empty()) {
        return msg("No architecture of torchvision's or timm's has these weights.");
    }
    if (suggestions.front().faults > 0) {
        return msg("No architecture fits exactly; the nearest are %1.").with(join(names));
    }
    return (names.size() == 1
                ? msg("The names and shapes fit %1.")
                : msg("The names and shapes fit %1; only you know which was trained."))
        .with(joinSome(names, 6));
}

Error needsArchitecture(const WeightsFile& file, const WeightSet& set, const Job& job)
{
    Message hint;
    try {
        hint = describe(suggestArchitectures(file, set, job));
    } catch (const Error& error) {
        job.checkStop();
        hint = msg("None can be suggested: %1").with(error.cause());
    }
    return inputError(msg("%1 holds weights, but no architecture.").with(file.files.at(0)),
                      msg("Give a torchvision or timm name, or your own file.py:function%s. %1")
                          .pointingTo("architecture")
                          .with(hint));
}

} // namespace bitpress
