#include "engine/compress/recipe.h"

#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/formats/json_fields.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr int formatVersion = 1;

const Choices<Repair> repairNames{{"bias_correction", Repair::BiasCorrection}};

/// For names that recipes reserve, so that they are not mistaken for slips of the hand.
void refuseUnavailable(const JsonFields& fields, const std::string& key,
                       const std::vector<std::string>& reserved, const std::string& instead)
{
    const std::string word = toLower(trimmed(fields.text(key).value_or("")));
    if (std::ranges::find(reserved, word) != reserved.end()) {
        throw inputError(msg("%1: \"%2\" is not available in Bitpress %3.")
                             .with(fields.where(key), word, productVersion()),
                         msg("Use \"%1\".").with(instead));
    }
}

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

Target readTarget(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where, {"module_path", "scheme", "backend", "exclude"});
    refuseUnavailable(fields, "scheme",
                      {"int8_dynamic", "int8_weight_only", "int4_weight_only",
                       "int8_dynamic_int4_weight", "float16"},
                      "int8_static");
    refuseUnavailable(fields, "backend", {"xnnpack"}, "x86_inductor");
    Target target;
    target.modulePath = modulePathFrom(fields.text("module_path").value_or(""));
    target.scheme = fields.choice("scheme", schemes()).value_or(target.scheme);
    target.backend = fields.choice("backend", backends());
    for (const std::string& path : fields.texts("exclude")) {
        target.exclude.push_back(modulePathFrom(path));
    }
    return target;
}

/// A method's name, or an object that also has its settings.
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

const Choices<Workflow>& workflows()
{
    static const Choices<Workflow> all{{"pt2e", Workflow::Pt2e}, {"none", Workflow::None}};
    return all;
}

const Choices<Scheme>& schemes()
{
    static const Choices<Scheme> all{{"int8_static", Scheme::Int8Static}};
    return all;
}

const Choices<Backend>& backends()
{
    static const Choices<Backend> all{{"onnxruntime", Backend::OnnxRuntime},
                                      {"x86_inductor", Backend::X86Inductor}};
    return all;
}

const Choices<Observer::Method>& observerMethods()
{
    static const Choices<Observer::Method> all{
        {"minmax", Observer::Method::MinMax},  {"percentile", Observer::Method::Percentile},
        {"mse", Observer::Method::Mse},        {"cubic", Observer::Method::Cubic},
        {"min_max", Observer::Method::MinMax}, {"min-max", Observer::Method::MinMax}};
    return all;
}

const Choices<Recipe>& presets()
{
    static const Choices<Recipe> all{{"default", Recipe{}},
                                     {"full-range", Recipe{.reduceRange = false}}};
    return all;
}

Recipe Recipe::fromJson(const Json& json, const std::string& where)
{
    requireFormatVersion(json, "version", formatVersion, where);
    refuseTraining(json, where);
    const JsonFields fields(json, where,
                            {"version", "targets", "workflow", "calibration_steps", "batch_size",
                             "observer", "reduce_range", "preparation", "pruning", "repair", "seed",
                             "data"});
    fields.integer("version", 1, formatVersion);
    refuseUnavailable(fields, "workflow", {"eager"}, "pt2e");
    if (fields.find("pruning") != nullptr && !fields.find("pruning")->empty()) {
        throw inputError(msg("%1 is not available in Bitpress %2.")
                             .with(fields.where("pruning"), productVersion()),
                         msg("Remove it, or leave its list empty."));
    }

    Recipe recipe{.targets = {}};
    if (const Json* targets = fields.find("targets")) {
        for (const Json& target : targets->is_array() ? *targets : Json::array({*targets})) {
            const std::string index = "[" + std::to_string(recipe.targets.size()) + "]";
            recipe.targets.push_back(readTarget(target, fields.where("targets") + index));
        }
    }
    const bool onlyPrepares =
        fields.find("targets") == nullptr && fields.find("preparation") != nullptr;
    recipe.workflow = fields.choice("workflow", workflows())
                          .value_or(onlyPrepares ? Workflow::None : Workflow::Pt2e);
    recipe.calibrationSteps =
        fields.integer("calibration_steps", 1, 1'000'000).value_or(recipe.calibrationSteps);
    recipe.batchSize = fields.integer("batch_size", 1, 65'536).value_or(recipe.batchSize);
    recipe.seed = fields.integer("seed", 0, 0xFFFF'FFFF).value_or(recipe.seed);
    recipe.reduceRange = fields.flag("reduce_range").value_or(recipe.reduceRange);
    if (const Json* observer = fields.find("observer")) {
        recipe.observer = readObserver(*observer, fields.where("observer"));
    }
    if (fields.find("repair") != nullptr) {
        recipe.repairs.clear();
        for (const std::string& name : fields.texts("repair")) {
            recipe.repairs.insert(
                parseChoice(repairNames, name, Message::verbatim(fields.where("repair"))));
        }
    }
    if (const Json* data = fields.find("data")) {
        recipe.data = DataSettings::fromJson(*data, fields.where("data"));
    }
    if (const Json* preparation = fields.find("preparation")) {
        const JsonFields steps(*preparation, fields.where("preparation"), {"fold_batch_norm"});
        recipe.foldBatchNorm = steps.flag("fold_batch_norm").value_or(recipe.foldBatchNorm);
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
        Json entry{{"module_path", target.modulePath},
                   {"scheme", choiceName(schemes(), target.scheme)},
                   {"exclude", target.exclude}};
        if (target.backend) {
            entry["backend"] = choiceName(backends(), *target.backend);
        }
        targetList.push_back(entry);
    }
    Json repairList = Json::array();
    for (const Repair repair : repairs) {
        repairList.push_back(choiceName(repairNames, repair));
    }
    Json observerSettings{{"method", choiceName(observerMethods(), observer.method)}};
    if (observer.method == Observer::Method::Percentile) {
        observerSettings["percentile"] = observer.percentile;
    }
    return {{"version", formatVersion},    {"workflow", choiceName(workflows(), workflow)},
            {"targets", targetList},       {"calibration_steps", calibrationSteps},
            {"batch_size", batchSize},     {"observer", observerSettings},
            {"reduce_range", reduceRange}, {"preparation", {{"fold_batch_norm", foldBatchNorm}}},
            {"repair", repairList},        {"seed", seed},
            {"data", data.toJson()}};
}

} // namespace bitpress
