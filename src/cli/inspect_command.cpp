#include "cli/commands.h"
#include "engine/checkpoint/architectures.h"
#include "engine/core/text.h"
#include "engine/export/summary.h"
#include "engine/pipeline/inspect.h"

#include <format>

namespace bitpress::cli {
namespace {

std::string moduleTable(const ModuleTree& tree)
{
    size_t pathWidth = std::string_view("module").size();
    size_t typeWidth = std::string_view("type").size();
    for (const Module& module : tree.modules()) {
        pathWidth = std::max(pathWidth, module.path.size());
        typeWidth = std::max(typeWidth, module.type.size());
    }
    const auto row = [&](std::string_view path, std::string_view type, std::string_view parameters,
                         std::string_view size) {
        return std::format("{:<{}}  {:<{}}  {:>12}  {:>9}\n", path, pathWidth, type, typeWidth,
                           parameters, size);
    };
    std::string text = row("module", "type", "parameters", "size");
    for (const Module& module : tree.modules()) {
        const bool weightless = module.bytes == 0;
        text += row(displayPath(module.path), module.type,
                    weightless ? "" : std::to_string(module.parameters),
                    weightless ? Figure() : formatBytes(module.bytes));
    }
    return text;
}

std::string tensorTable(const std::vector<TensorSummary>& tensors)
{
    size_t width = std::string_view("tensor").size();
    for (const TensorSummary& tensor : tensors) {
        width = std::max(width, tensor.name.size());
    }
    std::string text = std::format("{:<{}}  {:<9} shape\n", "tensor", width, "type");
    for (const auto& [name, type, shape] : tensors) {
        text += std::format("{:<{}}  {:<9} {}\n", name, width, type, formatShape(shape));
    }
    return text;
}

void addSignature(const Signature& signature, std::vector<SummaryRow>& rows, Json& json)
{
    for (const InputPort& port : signature.inputs) {
        Json shape = Json::array();
        for (const Axis& axis : port.axes) {
            shape.push_back(axis.isFixed() ? Json(axis.min) : Json());
        }
        json["inputs"].push_back(
            {{"name", port.name}, {"dtype", nameOf(port.dtype)}, {"shape", shape}});
        rows.push_back(
            {msg("Input"),
             Message::verbatim(join({port.name, nameOf(port.dtype), port.shapeText()}, " "))});
    }
    json["outputs"] = signature.outputs;
    rows.push_back({msg("Outputs"), Message::verbatim(join(signature.outputs))});
}

void addRun(const TrainingRun& run, std::vector<SummaryRow>& rows, Json& json)
{
    for (const auto& [key, space] : {std::pair("observation_space", &run.observations),
                                     std::pair("action_space", &run.actions)}) {
        json[key] = Json::array();
        for (const auto& [name, kind, shape] : *space) {
            json[key].push_back({{"key", name}, {"kind", kind}, {"shape", shape}});
        }
    }
    json.update({{"algorithm", run.algorithm},
                 {"checkpoints", run.checkpoints},
                 {"training_data", run.store}});
    rows.insert(rows.end(), {{msg("Observes"), Message::verbatim(describe(run.observations))},
                             {msg("Acts"), Message::verbatim(describe(run.actions))},
                             {msg("Algorithm"), Message::verbatim(run.algorithm)},
                             {msg("Data"), Message::verbatim(run.store.string())},
                             {msg("Saved"), Message::verbatim(join(run.checkpoints))}});
}

void addWeightsFile(const Contents& contents, std::vector<SummaryRow>& rows, Json& json)
{
    const WeightsFile& file = contents.weights->file;
    const TrainingRecord& training = file.training;
    json["weights"] = contents.weightSet.name;
    json["named_code"] = file.namedCode;
    json["weight_sets"] = Json::array();
    for (const WeightSet& set : contents.weights->sets) {
        json["weight_sets"].push_back({{"name", set.name},
                                       {"ema", set.averaged},
                                       {"parameters", countParameters(set.tensors)}});
    }
    std::set<std::string> shown;
    for (const StoredTensor& tensor : contents.weightSet.tensors) {
        shown.insert(childPath(contents.weightSet.name, tensor.name));
    }
    json["other_tensors"] = Json::array();
    for (const StoredTensor& tensor : file.tensors) {
        if (!shown.contains(tensor.name)) {
            json["other_tensors"].push_back(
                {{"name", tensor.name}, {"dtype", tensor.type}, {"shape", tensor.shape}});
        }
    }
    if (shown.size() < file.tensors.size()) {
        rows.push_back({msg("Shown"), msg("the %1 tensors under %2, of %3 in the file")
                                          .with(shown.size(), displayPath(contents.weightSet.name),
                                                file.tensors.size())});
    }
    if (contents.weights->run) {
        addRun(*contents.weights->run, rows, json);
    }
    json["epoch"] = training.epoch ? Json(*training.epoch) : Json();
    json["step"] = training.step ? Json(*training.step) : Json();
    json["metric"] =
        training.metric ? Json{{"name", training.metricName}, {"value", *training.metric}} : Json();
    if (const Message progress = describe(training); !progress.empty()) {
        rows.push_back({msg("Training"), progress});
    }
}

} // namespace

Outcome runInspect(const Arguments& arguments, const Job& job)
{
    const Contents contents = inspect(arguments.model, arguments.opening, job);
    Json json{{"name", contents.name},
              {"kind", contents.kind.text()},
              {"size_bytes", contents.sizeBytes},
              {"parameters", contents.tree.at(0).parameters},
              {"task", contents.task != nullptr ? Json(contents.task->info().name) : Json()},
              {"modules", toJson(contents.tree)},
              {"tensors", Json::array()},
              {"inputs", Json::array()},
              {"outputs", Json::array()}};
    for (const auto& [name, type, shape] : contents.tensors) {
        json["tensors"].push_back({{"name", name}, {"dtype", type}, {"shape", shape}});
    }
    std::vector<SummaryRow> rows{
        {msg("Model"), Message::verbatim(contents.name)},
        {msg("Kind"), contents.kind},
        {msg("Size"),
         msg("%1, %2 parameters")
             .with(formatBytes(contents.sizeBytes), formatCount(contents.tree.at(0).parameters))}};
    if (contents.task != nullptr) {
        rows.push_back({msg("Task"), Message::verbatim(json["task"].get<std::string>())});
    }
    if (contents.signature) {
        addSignature(*contents.signature, rows, json);
    }
    if (!contents.weights) {
        return {formatRows(rows) + "\n" + moduleTable(contents.tree), json};
    }
    addWeightsFile(contents, rows, json);
    if (arguments.suggest) {
        const auto suggestions =
            suggestArchitectures(contents.weights->file, contents.weightSet, job);
        json["architectures"] = Json::array();
        for (const auto& [name, faults] : suggestions) {
            json["architectures"].push_back({{"name", name}, {"faults", faults}});
        }
        rows.push_back({msg("Suggested"), describe(suggestions)});
    }
    return {formatRows(rows) + "\n" + tensorTable(contents.tensors), json};
}

} // namespace bitpress::cli
