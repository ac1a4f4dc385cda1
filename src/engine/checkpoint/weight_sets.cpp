#include "engine/checkpoint/weight_sets.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/model.h"

#include <algorithm>
#include <map>
#include <set>

namespace bitpress {
namespace {

bool hasWordOf(const std::string& name, const std::set<std::string>& words)
{
    return std::ranges::any_of(wordsOf(name),
                               [&](const std::string& word) { return words.contains(word); });
}

bool namesAverage(const std::string& name)
{
    return hasWordOf(name, {"ema", "swa", "averaged"});
}

bool namesTrainingState(const std::string& container)
{
    return hasWordOf(container, {"optimizer", "optimizers", "optim", "opt", "scheduler",
                                 "schedulers", "scaler", "rng", "loops", "hyper", "hparams"});
}

std::string nameWithin(const std::string& name, const std::string& outer)
{
    return outer.empty() ? name : name.substr(outer.size() + 1);
}

/// The name of a tensor's weight set: its innermost container, or the EMA module within that.
std::string setOf(const std::string& tensor, const std::set<std::string>& containers)
{
    std::string container = parentPath(tensor);
    while (!container.empty() && !containers.contains(container)) {
        container = parentPath(container);
    }
    const std::vector<std::string> segments = split(nameWithin(tensor, container), '.');
    const bool inAverage = segments.size() > 1 && namesAverage(segments[0]);
    return inAverage ? childPath(container, segments[0]) : container;
}

std::vector<std::string> namesOf(const std::vector<WeightSet>& sets)
{
    std::vector<std::string> names;
    names.reserve(sets.size());
    for (const WeightSet& set : sets) {
        names.push_back(displayPath(set.name));
    }
    return names;
}

WeightSet weightsBelow(const WeightsFile& file, const std::string& path)
{
    WeightSet set{path, namesAverage(path)};
    for (const StoredTensor& tensor : file.tensors) {
        if (tensor.name != path && pathIsWithin(tensor.name, path)) {
            set.tensors.push_back(tensor);
            set.tensors.back().name = nameWithin(tensor.name, path);
        }
    }
    return set;
}

} // namespace

bool isParameter(const StoredTensor& tensor)
{
    return !tensor.name.ends_with("running_mean") && !tensor.name.ends_with("running_var") &&
           tensor.type != "int64" && tensor.type != "bool";
}

int64_t countParameters(const std::vector<StoredTensor>& tensors)
{
    std::set<std::string> places;
    int64_t total = 0;
    for (const StoredTensor& tensor : tensors) {
        total +=
            isParameter(tensor) && places.insert(tensor.place).second ? countOf(tensor.shape) : 0;
    }
    return total;
}

std::vector<WeightSet> weightSetsOf(const WeightsFile& file)
{
    const std::set<std::string> containers(file.containers.begin(), file.containers.end());
    std::map<std::string, WeightSet> byName;
    for (const StoredTensor& tensor : file.tensors) {
        if (const std::string name = setOf(tensor.name, containers); !namesTrainingState(name)) {
            WeightSet& set = byName.try_emplace(name, name, namesAverage(name)).first->second;
            set.tensors.push_back(tensor);
            set.tensors.back().name = nameWithin(tensor.name, name);
        }
    }
    std::multimap<std::tuple<bool, int64_t, bool>, WeightSet> ranked;
    for (auto& [name, set] : byName) {
        // A set without a matrix, such as a best score or an RNG state, is not a model.
        const bool hasLayer = std::ranges::any_of(
            set.tensors, [](const StoredTensor& tensor) { return tensor.shape.size() >= 2; });
        if (hasLayer || byName.size() == 1) {
            ranked.emplace(
                std::tuple(set.averaged, -countParameters(set.tensors), name != "state_dict"),
                std::move(set));
        }
    }
    std::vector<WeightSet> sets;
    for (auto& [rank, set] : ranked) {
        sets.push_back(std::move(set));
    }
    return sets;
}

WeightSet chooseWeightSet(const WeightsFile& file, const std::string& wanted, const Job& job)
{
    const std::vector<WeightSet> sets = weightSetsOf(file);
    if (sets.empty()) {
        throw inputError(msg("%1 holds no model's weights.").with(file.files.at(0)),
                         msg("Open the file with the model's state_dict()."));
    }
    if (wanted.empty()) {
        std::vector<std::string> others = namesOf(sets);
        others.erase(others.begin());
        if (!others.empty()) {
            job.note((std::ranges::any_of(sets, &WeightSet::averaged)
                          ? msg("The weights under %1 are used. The file also holds %2; averaged "
                                "weights are often the better ones%s.")
                                .pointingTo("weights", "ema")
                          : msg("The weights under %1 are used. The file also holds %2%s.")
                                .pointingTo("weights"))
                         .with(displayPath(sets[0].name), joinSome(others)));
        }
        return sets[0];
    }
    for (const WeightSet& set : sets) {
        if (displayPath(set.name) == wanted || (toLower(wanted) == "ema" && set.averaged)) {
            return set;
        }
    }
    for (const std::string& path :
         {wanted == displayPath("") ? "" : wanted, childPath(sets[0].name, wanted)}) {
        if (WeightSet part = weightsBelow(file, path); !part.tensors.empty()) {
            return part;
        }
    }
    throw inputError(msg("%1 holds no weights under \"%2\".").with(file.files.at(0), wanted),
                     msg("Choose from: %1.").with(join(namesOf(sets))));
}

CheckpointKind kindOf(const WeightsFile& file)
{
    using Format = WeightsFile::Format;
    static const std::map<Format, CheckpointKind> kinds{
        {Format::Safetensors, CheckpointKind::Safetensors},
        {Format::Sharded, CheckpointKind::Shards},
        {Format::Torch, CheckpointKind::TorchWeights},
        {Format::Lightning, CheckpointKind::Lightning},
        {Format::TorchScript, CheckpointKind::TorchScript},
        {Format::Onnx, CheckpointKind::Onnx}};
    return kinds.at(file.format);
}

void warnOfNamedCode(const WeightsFile& file, const Job& job)
{
    if (!file.namedCode.empty()) {
        job.warn(msg("%1 names code that torch.load would import or run: %2. Bitpress has read "
                     "only its tensors, and run nothing.")
                     .with(file.files.at(0).filename(), joinSome(file.namedCode)));
    }
}

} // namespace bitpress
