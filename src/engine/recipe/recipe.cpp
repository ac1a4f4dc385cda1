#include "engine/recipe/recipe.h"

#include "engine/core/text.h"
#include "engine/formats/json_fields.h"

#include <algorithm>
#include <bit>

namespace bitpress {
namespace {

constexpr int formatVersion = 1;

void refuseTraining(const Json& json, const std::string& where)
{
    if (!json.is_structured()) {
        return;
    }
    for (const auto& [key, value] : json.items()) {
        const std::string name = toLower(key);
        if (((name == "qat" || name == "is_qat") && value != false) ||
            (name == "workflow" && value.is_string() &&
             toLower(value.get<std::string>()) == "qat")) {
            throw inputError(
                msg("%1 asks for quantization-aware training, which is unsupported.").with(where),
                msg("Remove \"%1\"; Bitpress quantizes after training.").with(key));
        }
        refuseTraining(value, where);
    }
}

std::string modulePathFrom(const std::string& text)
{
    const std::string path = trimmed(text);
    return path == "(root)" ? "" : path;
}

std::optional<bool> readFolding(const JsonFields& fields)
{
    const Json* preparation = fields.find("preparation");
    if (preparation == nullptr) {
        return std::nullopt;
    }
    return JsonFields(*preparation, fields.where("preparation"), {"fold_batch_norm"})
        .flag("fold_batch_norm");
}

/// `target` holds the recipe-wide defaults, which `json` overrides.
Target readTarget(const Json& json, const std::string& where, Target target)
{
    const JsonFields fields(
        json, where,
        {"module_path", "scheme", "backend", "exclude", "group_size", "pruning", "preparation"});
    target.modulePath = modulePathFrom(fields.text("module_path").value_or(""));
    if (const Json* steps = fields.find("pruning")) {
        target.pruning = readPruning(*steps, fields.where("pruning"));
    }
    target.scheme = fields.choice("scheme", schemes())
                        .value_or(target.pruning.empty() ? target.scheme : Scheme::None);
    target.quantizer = fields.choice("backend", quantizers());
    for (const std::string& path : fields.texts("exclude")) {
        target.exclude.push_back(modulePathFrom(path));
    }
    target.groupSize = fields.integer("group_size", 16, 256).value_or(target.groupSize);
    if (!std::has_single_bit(static_cast<uint64_t>(target.groupSize))) {
        throw fields.wrongValue("group_size", msg("16, 32, 64, 128 or 256"));
    }
    target.foldBatchNorm = readFolding(fields);
    return target;
}

std::vector<Target> readTargets(const JsonFields& fields, std::optional<Workflow> workflow)
{
    Target common{.scheme = workflow == Workflow::None ? Scheme::None : Scheme::Int8Static};
    if (const Json* steps = fields.find("pruning")) {
        common.pruning = readPruning(*steps, fields.where("pruning"));
    }
    std::vector<Target> targets;
    if (const Json* list = fields.find("targets")) {
        for (const Json& target : list->is_array() ? *list : Json::array({*list})) {
            const std::string index = "[" + std::to_string(targets.size()) + "]";
            targets.push_back(readTarget(target, fields.where("targets") + index, common));
        }
    }
    const bool onlyPrepares = !workflow && fields.find("targets") == nullptr &&
                              (fields.find("preparation") != nullptr || !common.pruning.empty());
    if (targets.empty() && (onlyPrepares || workflow == Workflow::None)) {
        common.scheme = Scheme::None;
        targets.push_back(common);
    }
    return targets;
}

Json targetJson(const Target& target)
{
    Json json{{"module_path", target.modulePath},
              {"scheme", choiceName(schemes(), target.scheme)},
              {"exclude", target.exclude},
              {"group_size", target.groupSize},
              {"pruning", toJson(target.pruning)}};
    if (target.quantizer) {
        json["backend"] = choiceName(quantizers(), *target.quantizer);
    }
    if (target.foldBatchNorm) {
        json["preparation"] = {{"fold_batch_norm", *target.foldBatchNorm}};
    }
    return json;
}

/// Reads a method's name, or an object with the method and its settings.
Observer readObserver(const Json& json, const std::string& where)
{
    const Json object = json.is_string() ? Json{{"method", json}} : json;
    const JsonFields fields(object, where, {"method", "percentile"});
    const std::optional<double> percentile = fields.number("percentile", 50, 100);
    Observer observer;
    observer.method = fields.choice("method", observerMethods())
                          .value_or(percentile ? Observer::Method::Percentile : observer.method);
    if (percentile && observer.method != Observer::Method::Percentile) {
        throw fields.wrongValue("method", msg("\"percentile\", or remove the percentile"));
    }
    observer.percentile = percentile.value_or(observer.percentile);
    return observer;
}

} // namespace

std::optional<double> readBudget(const Json& json, const std::string& where)
{
    if (json.is_string() && toLower(trimmed(json.get<std::string>())) == "none") {
        return std::nullopt;
    }
    const bool isValid = json.is_number() && json >= 0 && json <= largestBudget;
    if (!isValid) {
        throw inputError(msg("%1 is not a budget.").with(where),
                         msg("Give the points that may be lost, from 0 to 1000, or \"none\"."));
    }
    return json.get<double>();
}

std::vector<RaisedLayer> readRaisedLayers(const Json& list, const std::string& where)
{
    std::vector<RaisedLayer> layers;
    for (const Json& entry : list.is_array() ? list : Json::array({list})) {
        const JsonFields fields(entry, where + "[" + std::to_string(layers.size()) + "]",
                                {"path", "scheme", "reason"});
        RaisedLayer layer{.path = trimmed(fields.text("path").value_or(""))};
        layer.scheme = fields.choice("scheme", schemes()).value_or(layer.scheme);
        layer.reason = Message::verbatim(fields.text("reason").value_or(""));
        layers.push_back(layer);
    }
    return layers;
}

Json toJson(const std::vector<RaisedLayer>& layers)
{
    Json list = Json::array();
    for (const auto& [path, scheme, reason] : layers) {
        list.push_back(
            {{"path", path}, {"scheme", choiceName(schemes(), scheme)}, {"reason", reason.text()}});
    }
    return list;
}

const Choices<Workflow>& workflows()
{
    static const Choices<Workflow> all{
        {"pt2e", Workflow::Pt2e}, {"eager", Workflow::Eager}, {"none", Workflow::None}};
    return all;
}

const Choices<Quantizer>& quantizers()
{
    static const Choices<Quantizer> all{{"onnxruntime", Quantizer::OnnxRuntime},
                                        {"x86_inductor", Quantizer::X86Inductor},
                                        {"xnnpack", Quantizer::Xnnpack},
                                        {"tensorrt", Quantizer::TensorRt},
                                        {"openvino", Quantizer::OpenVino}};
    return all;
}

const Choices<Observer::Method>& observerMethods()
{
    static const Choices<Observer::Method> all{
        {"minmax", Observer::Method::MinMax}, {"percentile", Observer::Method::Percentile},
        {"mse", Observer::Method::Mse},       {"cubic", Observer::Method::Cubic},
        {"output", Observer::Method::Output}, {"min_max", Observer::Method::MinMax},
        {"min-max", Observer::Method::MinMax}};
    return all;
}

Target Target::settings() const
{
    Target bare = *this;
    bare.modulePath.clear();
    bare.exclude.clear();
    return bare;
}

Workflow Recipe::settledWorkflow() const
{
    Workflow needed = Workflow::None;
    for (const Target& target : targets) {
        const bool namesKernels = target.scheme == Scheme::Int8Dynamic && target.quantizer;
        if (target.scheme == Scheme::Int8Static || (namesKernels && !workflow)) {
            needed = Workflow::Pt2e;
        } else if (target.scheme != Scheme::None && needed == Workflow::None) {
            needed = Workflow::Eager;
        }
    }
    if (workflow && needed != Workflow::None && workflow != needed && workflow != Workflow::Pt2e) {
        throw inputError(
            msg("The workflow \"%1\" cannot carry out the targets' schemes.")
                .with(choiceName(workflows(), *workflow)),
            msg("Remove \"workflow\", or make it \"%1\".").with(choiceName(workflows(), needed)));
    }
    return needed == Workflow::None ? needed : workflow.value_or(needed);
}

bool Recipe::hasRepairThat(bool AlgorithmInfo::* trait) const
{
    return std::ranges::any_of(repairs, [&](auto* repair) { return repair->info().*trait; });
}

void Recipe::raise(const RaisedLayer& layer)
{
    const auto earlier = std::ranges::find(raised, layer.path, &RaisedLayer::path);
    (earlier != raised.end() ? *earlier : raised.emplace_back()) = layer;
}

bool Recipe::follows(const Recipe& wanted) const
{
    Recipe tuned = wanted;
    tuned.data = wanted.data.withoutPaths();
    if (wanted.tune) {
        tuned.tune = false;
        tuned.observer = observer;
        tuned.repairs = repairs;
        tuned.raised = raised;
        tuned.timeBudget = std::min(timeBudget, wanted.timeBudget);
    }
    for (size_t i = 0; i < std::min(targets.size(), tuned.targets.size()); ++i) {
        Scheme& scheme = tuned.targets[i].scheme;
        const bool isForDecoding = wanted.tune && scheme == Scheme::Int8Static &&
                                   weightFormOf(targets[i].scheme) == WeightForm::Int8;
        if (isForDecoding || targets[i].scheme == withBlocks(scheme)) {
            scheme = targets[i].scheme;
        }
    }
    return tuned.toJson() == toJson(); // the JSON has every default written out
}

Recipe Recipe::fromJson(const Json& json, const std::string& where)
{
    requireFormatVersion(json, "version", formatVersion, where);
    refuseTraining(json, where);
    const JsonFields fields(
        json, where, {"version",  "targets",      "workflow",    "calibration_steps", "batch_size",
                      "observer", "reduce_range", "preparation", "pruning",           "repair",
                      "seed",     "data",         "onnx",        "executorch",        "layout",
                      "max_drop", "tune",         "raised",      "time_budget",       "$schema"});
    fields.integer("version", 1, formatVersion);

    Recipe recipe{.workflow = fields.choice("workflow", workflows())};
    recipe.targets = readTargets(fields, recipe.workflow);
    recipe.foldBatchNorm = readFolding(fields).value_or(recipe.foldBatchNorm);
    recipe.layout = fields.choice("layout", layouts()).value_or(recipe.layout);
    recipe.calibrationSteps =
        fields.integer("calibration_steps", 1, 1'000'000).value_or(recipe.calibrationSteps);
    recipe.batchSize = fields.integer("batch_size", 1, 65'536).value_or(recipe.batchSize);
    recipe.seed = fields.integer("seed", 0, 0xFFFF'FFFF).value_or(recipe.seed);
    recipe.reduceRange = fields.flag("reduce_range").value_or(recipe.reduceRange);
    recipe.timeBudget =
        fields.number("time_budget", 0, largestTimeBudget).value_or(recipe.timeBudget);
    recipe.tune = fields.flag("tune").value_or(recipe.tune);
    recipe.maxDrop = recipe.tune ? tunedMaxDrop : fixedMaxDrop;
    if (const Json* budget = fields.find("max_drop")) {
        recipe.maxDrop = readBudget(*budget, fields.where("max_drop"));
    }
    if (const Json* raised = fields.find("raised")) {
        recipe.raised = readRaisedLayers(*raised, fields.where("raised"));
    }
    if (const Json* observer = fields.find("observer")) {
        recipe.observer = readObserver(*observer, fields.where("observer"));
    }
    if (fields.find("repair") != nullptr) {
        recipe.repairs.clear();
        for (const std::string& name : fields.texts("repair")) {
            recipe.repairs.insert(
                parseChoice(algorithms(), name, Message::verbatim(fields.where("repair"))));
        }
    }
    if (const Json* data = fields.find("data")) {
        recipe.data = DataSettings::fromJson(*data, fields.where("data"));
    }
    if (const Json* onnx = fields.find("onnx")) {
        const JsonFields settings(*onnx, fields.where("onnx"),
                                  {"opset", "standard_operators_only"});
        recipe.onnx = {settings.integer("opset", 14, 20),
                       settings.flag("standard_operators_only").value_or(false)};
    }
    if (const Json* executorch = fields.find("executorch")) {
        const JsonFields settings(*executorch, fields.where("executorch"),
                                  {"max_batch_size", "max_length"});
        auto& [batch, length] = recipe.executorch;
        batch = settings.integer("max_batch_size", 1, 65'536).value_or(batch);
        length = settings.integer("max_length", 2, 1'000'000).value_or(length);
    }
    return recipe;
}

Recipe Recipe::load(const std::filesystem::path& path)
{
    return fromJson(readJsonFile(path), path.string());
}

Json Recipe::toJson() const
{
    Json targetList = Json::array();
    for (const Target& target : targets) {
        targetList.push_back(targetJson(target));
    }
    Json repairList = Json::array();
    for (const Algorithm* repair : repairs) {
        repairList.push_back(choiceName(algorithms(), repair));
    }
    Json observerSettings{{"method", choiceName(observerMethods(), observer.method)}};
    if (observer.method == Observer::Method::Percentile) {
        observerSettings["percentile"] = observer.percentile;
    }
    return {{"version", formatVersion},
            {"workflow", workflow ? Json(choiceName(workflows(), *workflow)) : Json()},
            {"targets", targetList},
            {"calibration_steps", calibrationSteps},
            {"batch_size", batchSize},
            {"observer", observerSettings},
            {"reduce_range", reduceRange},
            {"preparation", {{"fold_batch_norm", foldBatchNorm}}},
            {"repair", repairList},
            {"seed", seed},
            {"data", data.toJson()},
            {"onnx",
             {{"opset", onnx.opset ? Json(*onnx.opset) : Json()},
              {"standard_operators_only", onnx.standardOperatorsOnly}}},
            {"executorch",
             {{"max_batch_size", executorch.maxBatchSize}, {"max_length", executorch.maxLength}}},
            {"layout", layout->info().name},
            {"max_drop", maxDrop ? Json(*maxDrop) : Json("none")},
            {"tune", tune},
            {"time_budget", timeBudget},
            {"raised", bitpress::toJson(raised)}};
}

} // namespace bitpress
