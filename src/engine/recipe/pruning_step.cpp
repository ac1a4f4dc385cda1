#include "engine/recipe/pruning_step.h"

#include "engine/formats/json_fields.h"

namespace bitpress {
namespace {

using Method = PruningStep::Method;

const Choices<Method> methods{{"magnitude", Method::Magnitude},
                              {"structured", Method::Structured},
                              {"2:4", Method::TwoOfFour},
                              {"importance", Method::Importance}};

PruningStep readStep(const Json& given, const std::string& where)
{
    const Json json = given.is_string() ? Json{{"method", given}} : given;
    const JsonFields fields(json, where,
                            {"method", "amount", "norm", "multiple", "only_removable"});
    const std::optional<Method> method = fields.choice("method", methods);
    if (!method) {
        throw fields.wrongValue("method",
                                msg("\"importance\", \"structured\", \"magnitude\" or \"2:4\""));
    }
    for (const char* key : {"norm", "multiple", "only_removable"}) {
        const bool isShared = method == Method::Importance && key == std::string_view("multiple");
        if (method != Method::Structured && !isShared && fields.find(key) != nullptr) {
            throw fields.wrongValue(key, msg("it only for structured pruning"));
        }
    }
    PruningStep step = PruningStep::of(*method);
    const std::optional<double> amount = fields.number("amount", 0, 0.99);
    if (method == Method::TwoOfFour ? amount.value_or(step.amount) != step.amount : !amount) {
        throw fields.wrongValue("amount", method == Method::TwoOfFour
                                              ? msg("none, since 2:4 always prunes half")
                                              : msg("the share to prune, such as 0.3"));
    }
    step.amount = amount.value_or(step.amount);
    step.norm = fields.number("norm", 0.1, 100).value_or(step.norm);
    step.multiple = fields.integer("multiple", 1, 1024).value_or(step.multiple);
    step.onlyRemovable = fields.flag("only_removable").value_or(step.onlyRemovable);
    return step;
}

} // namespace

PruningStep PruningStep::of(Method method)
{
    // AVX-512 kernels work on blocks of 16 channels.
    return {.method = method,
            .multiple = method == Method::Importance ? 16 : PruningStep().multiple};
}

const PruningStep* importanceStepOf(const std::vector<PruningStep>& steps)
{
    const auto found = std::ranges::find(steps, Method::Importance, &PruningStep::method);
    return found != steps.end() ? &*found : nullptr;
}

std::vector<PruningStep> readPruning(const Json& json, const std::string& where)
{
    std::vector<PruningStep> steps;
    for (const Json& step : json.is_array() ? json : Json::array({json})) {
        steps.push_back(readStep(step, where + "[" + std::to_string(steps.size()) + "]"));
    }
    if (steps.size() > 1 && importanceStepOf(steps) != nullptr) {
        throw inputError(msg("%1 prunes by importance, and in other ways too.").with(where),
                         msg("Keep one step: the refit would undo the others."));
    }
    return steps;
}

Json toJson(const std::vector<PruningStep>& steps)
{
    Json list = Json::array();
    for (const PruningStep& step : steps) {
        Json json{{"method", choiceName(methods, step.method)}, {"amount", step.amount}};
        if (step.method == Method::Structured) {
            json.update({{"norm", step.norm},
                         {"multiple", step.multiple},
                         {"only_removable", step.onlyRemovable}});
        }
        if (step.method == Method::Importance) {
            json["multiple"] = step.multiple;
        }
        list.push_back(json);
    }
    return list;
}

} // namespace bitpress
