#include "engine/checkpoint/browse.h"

#include "engine/checkpoint/integration.h"
#include "engine/checkpoint/weight_sets.h"
#include "engine/core/json.h"
#include "engine/formats/damage.h"
#include "engine/formats/manifest.h"
#include "engine/formats/pt2/archive.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

int64_t sizeOfFile(const fs::path& path)
{
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    return error ? 0 : static_cast<int64_t>(size);
}

/// "model.safetensors.index.json" for "model-00001-of-00003.safetensors".
fs::path indexOfShard(const fs::path& shard)
{
    const std::string stem = shard.stem().string();
    const size_t of = stem.rfind("-of-");
    const size_t number =
        of == std::string::npos || of == 0 ? std::string::npos : stem.rfind('-', of - 1);
    return number == std::string::npos
               ? fs::path()
               : shard.parent_path() /
                     (stem.substr(0, number) + shard.extension().string() + ".index.json");
}

/// The file whose stamp changes when a model's folder is written again; else the folder itself.
fs::path mainFileIn(const fs::path& folder)
{
    try {
        return requireWeightsIn(currentSnapshot(folder));
    } catch (const Error&) {
        return folder;
    }
}

void addTrainerState(const fs::path& folder, TrainingRecord& record)
{
    const Json state = jsonObjectIn(folder / "trainer_state.json");
    const auto isNumber = [&](const char* key) {
        return state.contains(key) && state[key].is_number() &&
               std::abs(state[key].get<double>()) < 1e15;
    };
    if (isNumber("epoch")) {
        record.epoch = static_cast<int64_t>(state["epoch"].get<double>());
    }
    if (isNumber("global_step")) {
        record.step = state["global_step"].get<int64_t>();
    }
    if (isNumber("best_metric")) {
        record.metricName = "best_metric";
        record.metric = state["best_metric"].get<double>();
    }
}

void addBundleFacts(const fs::path& folder, CheckpointFacts& facts)
{
    facts.bytes = sizeOfFile(folder / Manifest::readFrom(folder).modelFile);
    const Json report = jsonObjectIn(folder / bundle::reportFile);
    const auto numberAt = [&](const std::string& path) {
        const Json::json_pointer place(path);
        return report.contains(place) && report[place].is_number()
                   ? std::optional(report[place].get<double>())
                   : std::nullopt;
    };
    if (const auto count = numberAt("/modules/0/parameters"); count && std::abs(*count) < 1e15) {
        facts.parameters = static_cast<int64_t>(*count);
    }
    for (const char* name : {"top1", "accuracy", "perplexity", "cosine", "sqnr_db"}) {
        if (const auto value = numberAt(std::string("/evaluation/metrics/") + name)) {
            facts.training = {.metricName = name, .metric = value};
            break;
        }
    }
}

void addWeightsFacts(const fs::path& path, CheckpointFacts& facts, const Job& job)
{
    facts.bytes = sizeOfFile(path);
    const WeightsFile file = readWeights(path, job);
    facts.bytes = 0;
    for (const fs::path& part : file.files) {
        facts.bytes += sizeOfFile(part);
    }
    facts.training = file.training;
    if (const std::vector<WeightSet> sets = weightSetsOf(file); !sets.empty()) {
        facts.parameters = countParameters(sets.front().tensors);
    }
    if (facts.kind == CheckpointKind::TorchWeights) {
        facts.kind = kindOf(file);
    }
}

void addFacts(const fs::path& path, CheckpointFacts& facts, const Job& job)
{
    if (facts.kind == CheckpointKind::Bundle) {
        addBundleFacts(path, facts);
    } else if (facts.kind == CheckpointKind::ExportedProgram) {
        facts.parameters = countPt2Parameters(path, job);
    } else if (facts.kind == CheckpointKind::UnfinishedDownload) {
        throw cutOff(path);
    } else if (!fs::is_directory(path)) {
        addWeightsFacts(path, facts, job);
    } else {
        const fs::path folder = currentSnapshot(path);
        const std::optional<fs::path> onnx = onnxModelIn(folder);
        facts.kind = onnx ? CheckpointKind::Onnx : facts.kind;
        addWeightsFacts(onnx ? *onnx : requireWeightsIn(folder), facts, job);
        addTrainerState(folder, facts.training);
    }
}

} // namespace

std::vector<FolderEntry> listFolder(const fs::path& folder, const Job& job)
{
    std::vector<FolderEntry> found;
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        job.checkStop();
        std::error_code ignored;
        FolderEntry item{entry, identifyCheckpoint(entry), entry.is_directory(ignored)};
        if (item.isFolder || (item.kind && !fs::exists(indexOfShard(entry), ignored))) {
            const fs::path file = item.isFolder && item.kind ? mainFileIn(entry) : entry.path();
            item.stamp = {static_cast<uintmax_t>(sizeOfFile(file)),
                          fs::last_write_time(file, ignored)};
            found.push_back(std::move(item));
        }
    }
    return found;
}

CheckpointFacts readFacts(const fs::path& path, CheckpointKind kind, const Job& job)
{
    CheckpointFacts facts{kind, sizeOfFile(path)};
    if (kind == CheckpointKind::TrainingRun) {
        facts.integration = integrationOfRun(path);
    }
    try {
        addFacts(path, facts, job);
    } catch (...) {
        job.checkStop();
        facts.fault = Error::from(std::current_exception()).cause();
    }
    return facts;
}

} // namespace bitpress
