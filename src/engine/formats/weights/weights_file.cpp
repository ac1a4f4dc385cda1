#include "engine/core/json.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/formats/containment.h"
#include "engine/formats/damage.h"
#include "engine/formats/weights/readers.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace bitpress {
namespace {

WeightsFile readByContent(const fs::path& path, const Job& job)
{
    const Storage bytes = Storage::map(path);
    const std::string_view content = bytes.view();
    rejectPlaceholderFile(path, content);
    if (extensionOf(path) == ".onnx") {
        return readOnnxWeights(path);
    }
    if (content.starts_with("GGUF") || extensionOf(path) == ".xml") {
        throw inputError(msg("%1 is a file for llama.cpp or OpenVINO, which Bitpress can compare "
                             "with others, but not open.")
                             .with(path),
                         msg("Open the float model that it was made from."));
    }
    if (content.size() > 8 && content[7] == '\0' && content[8] == '{') {
        return readSafetensors(path, bytes);
    }
    if (content.starts_with("PK")) {
        return readTorchZip(path, job);
    }
    if (content.starts_with('\x80')) {
        return readLegacyTorch(path, bytes);
    }
    throw inputError(msg("%1 is neither a PyTorch checkpoint nor a safetensors file.").with(path),
                     msg("Unpack it if it is an archive, or save the weights with torch.save."));
}

/// Sizes of unreadable types are not checked against their storage, so their sum could overflow.
void requirePossibleTotals(const WeightsFile& file, const fs::path& path)
{
    constexpr double most = 1e18; // below int64's largest
    double total = 0;
    for (const StoredTensor& tensor : file.tensors) {
        total += static_cast<double>(std::max(countOf(tensor.shape), tensor.bytes));
    }
    if (total > most) {
        throw damaged(path, msg("a tensor does not fit its data"));
    }
}

WeightsFile readOneFile(const fs::path& path, const Job& job)
{
    WeightsFile file = readByContent(path, job);
    for (const StoredTensor& tensor : file.tensors) {
        checkNameLimits(tensor.name, path.string());
    }
    requirePossibleTotals(file, path);
    return file;
}

std::set<std::string> shardsNamedIn(const fs::path& index)
{
    const Json json = readJsonFile(index);
    if (!json.contains("weight_map") || !json["weight_map"].is_object()) {
        throw damaged(index, msg("it has no weight_map"));
    }
    std::set<std::string> names;
    for (const Json& name : json["weight_map"]) {
        if (!name.is_string() || fs::path(name.get<std::string>()).has_parent_path()) {
            throw damaged(index, msg("it names a shard outside its folder"));
        }
        names.insert(name.get<std::string>());
    }
    return names;
}

WeightsFile readShards(const fs::path& index, const Job& job)
{
    WeightsFile whole{WeightsFile::Format::Sharded, {index}};
    for (const std::string& name : shardsNamedIn(index)) {
        job.checkStop();
        const fs::path path = memberOf(index.parent_path(), name);
        if (!fs::exists(path)) {
            throw inputError(msg("%1 lacks its shard %2.").with(index, name),
                             msg("Copy or download all of the model's files."));
        }
        WeightsFile shard = readOneFile(path, job);
        for (StoredTensor& tensor : shard.tensors) {
            tensor.place += " " + name;
            whole.tensors.push_back(std::move(tensor));
        }
        whole.files.push_back(path);
        std::ranges::move(shard.namedCode, std::back_inserter(whole.namedCode));
    }
    requirePossibleTotals(whole, index);
    return whole;
}

} // namespace

WeightsFile readWeights(const fs::path& path, const Job& job)
{
    if (extensionOf(path) == ".json") {
        return readShards(path, job);
    }
    WeightsFile file = readOneFile(path, job);
    file.files = {path};
    return file;
}

void refuseTensorType(const std::string& type)
{
    throw inputError(msg("Bitpress cannot read values of the type %1.").with(type),
                     msg("Use the checkpoint with the model's float weights."));
}

} // namespace bitpress
