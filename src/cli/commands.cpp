#include "cli/commands.h"

#include "engine/core/error.h"
#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/export/action_report.h"
#include "engine/export/summary.h"
#include "engine/formats/onnx_file.h"
#include "engine/pipeline/bundles.h"
#include "engine/pipeline/plan_request.h"
#include "engine/plan/plan.h"
#include "engine/python/abilities.h"
#include "engine/python/optional_runtimes.h"
#include "engine/runtime/deployment.h"

#include <format>

namespace bitpress::cli {
namespace {

DataSettings withFlags(DataSettings settings, const Arguments& arguments)
{
    for (const auto& [flag, setting] : {std::pair(&arguments.textColumn, &settings.textColumn),
                                        std::pair(&arguments.pairColumn, &settings.pairColumn),
                                        std::pair(&arguments.labelColumn, &settings.labelColumn),
                                        std::pair(&arguments.encoding, &settings.encoding),
                                        std::pair(&arguments.prefix, &settings.prefix),
                                        std::pair(&arguments.images, &settings.images),
                                        std::pair(&arguments.metric, &settings.metric)}) {
        *setting = flag->empty() ? *setting : *flag;
    }
    if (arguments.metric == DataSettings::noColumn) {
        settings.metric.clear();
    }
    for (const std::string& pair : arguments.labels) {
        const size_t equals = pair.rfind('=');
        if (equals == std::string::npos) {
            throw inputError(msg("--label cannot be \"%1\".").with(pair),
                             msg("Write your label, \"=\" and the model's class: good=POSITIVE."));
        }
        settings.labels[pair.substr(0, equals)] = pair.substr(equals + 1);
    }
    if (!arguments.numbering.empty()) {
        settings.numbering =
            parseChoice(numberings(), arguments.numbering, Message::verbatim("--numbering"));
    }
    const std::string flag = "--preprocessing";
    if (arguments.preprocessing.starts_with('{')) {
        settings.preprocessing =
            ImagePreprocessing::fromJson(parseJson(arguments.preprocessing, flag), flag);
    } else if (!arguments.preprocessing.empty()) {
        settings.preprocessing.reset();
        settings.usualPreprocessing =
            parseChoice(usualPreprocessings(), arguments.preprocessing, Message::verbatim(flag));
    }
    settings.columns = arguments.columns.empty() ? settings.columns : arguments.columns;
    if (!arguments.task.empty()) {
        settings.task = parseChoice(tasks(), arguments.task, Message::verbatim("--task"));
    }
    settings.imageBits = arguments.imageBits ? arguments.imageBits : settings.imageBits;
    settings.maxLength = arguments.maxLength ? arguments.maxLength : settings.maxLength;
    return settings;
}

std::optional<Device> deviceOf(const Arguments& arguments)
{
    return arguments.device.empty()
               ? std::nullopt
               : std::optional(Device::parse(arguments.device, arguments.sendSamples));
}

PlanRequest planRequestOf(const Arguments& arguments)
{
    PlanRequest request{arguments.model, arguments.opening, arguments.recipe, arguments.preset};
    if (!arguments.format.empty()) {
        request.backend = parseChoice(backends(), arguments.format, Message::verbatim("--format"));
    }
    request.correct = [&](DataSettings settings) {
        return withFlags(std::move(settings), arguments);
    };
    request.maxDrop = arguments.exportBudget;
    request.timeBudget = arguments.timeBudget;
    return request;
}

} // namespace

EvaluationRequest evaluationRequestOf(const Arguments& arguments)
{
    const Recipe recipe = planRequestOf(arguments).ownRecipe();
    return {arguments.opening,    arguments.evaluation,  recipe.data,        recipe.batchSize,
            !arguments.noCompile, arguments.controlRate, deviceOf(arguments)};
}

std::pair<std::shared_ptr<const SourceModel>, Plan> openWithPlan(const Arguments& arguments,
                                                                 const Job& job)
{
    return openWithPlan(planRequestOf(arguments), job);
}

ExportOptions exportOptionsOf(const Arguments& arguments)
{
    if (std::error_code isText; fs::exists(arguments.recipe, isText) && !arguments.inPlace) {
        Destination{arguments.output, arguments.overwrite}.requireUsable({arguments.recipe});
    }
    return {Destination{arguments.output, arguments.overwrite},
            arguments.keepSamples,
            !arguments.noCompile,
            arguments.inPlace,
            arguments.controlRate,
            deviceOf(arguments)};
}

Outcome describeBundle(const Report& report, const Plan& plan, const fs::path& folder,
                       const Message& title)
{
    std::vector<SummaryRow> rows = summarize(report);
    rows.insert(rows.begin(), {title, Message::verbatim(folder.string())});
    Json json = report.toJson();
    json["bundle"] = fs::absolute(folder).string();
    json["model_file"] = plan.artifactName();
    for (const fs::path& file : graphFilesOf(folder / plan.artifactName())) {
        json["model_files"].push_back(file.filename().string());
    }
    return {formatRows(rows), json};
}

Outcome runCompress(const Arguments& arguments, const Job& job)
{
    if (arguments.output.empty() && !arguments.inPlace) {
        throw inputError(msg("--output is required."), msg("Give a new folder for the bundle."));
    }
    const ExportOptions options = exportOptionsOf(arguments);
    const auto [sourceModel, plan] = openWithPlan(arguments, job);
    const SampleChoice choice{arguments.calibration, arguments.evaluation, arguments.holdOut};
    Report report;
    std::optional<Error> failure;
    try {
        report = compress(*sourceModel, plan, choice, options, job);
    } catch (const OverBudget& refusal) {
        return {"", refusal.report().toJson(), refusal};
    } catch (const UnconfirmedOnDevice& error) {
        report = error.report();
        failure = error;
    }
    Outcome outcome =
        arguments.inPlace
            ? describeBundle(report, plan, sourceModel->checkpoint.source.location, msg("Added to"))
            : describeBundle(report, plan, arguments.output);
    outcome.failure = failure;
    return outcome;
}

Outcome runEvaluate(const Arguments& arguments, const Job& job)
{
    const Measurement result = evaluate(arguments.model, evaluationRequestOf(arguments), job);
    std::vector<SummaryRow> rows{
        {msg("Size"), Message::verbatim(formatBytes(result.sizeBytes))},
    };
    std::ranges::copy(summarize(result.latency, result.whyNoLatency), std::back_inserter(rows));
    std::ranges::copy(summarize(result.scores), std::back_inserter(rows));
    std::ranges::copy(summarize(result.actions, false), std::back_inserter(rows));
    rows.push_back(
        {msg("Measured"), describeMeasuring(result.samples, result.runtime, result.simulated)});

    Json json{{"name", arguments.model},       {"size_bytes", result.sizeBytes},
              {"samples", result.samples},     {"runtime", result.runtime},
              {"simulated", result.simulated}, {"metrics", toJson(result.scores)}};
    json["actions"] = toJson(result.actions);
    for (Json& action : json["actions"]) { // these need a reference
        for (const char* key :
             {"from_float", "float_from_demonstration", "flip_rate", "flip_rate_interval"}) {
            action.erase(key);
        }
    }
    json.update(latencyJson(result.latency, result.whyNoLatency));
    return {formatRows(rows), json, result.deviceFailure};
}

Outcome runCheckPython(const Arguments&, const Job& job)
{
    const PythonCheck check = checkPython(chosenPython(), job);
    std::string text = "Python " + check.version + " at " + check.python.string() + "\n";
    for (const auto& [package, version] : check.packages) {
        text += std::format("  {} {}\n", package, version);
    }
    Json json{{"python", check.python.string()},
              {"version", check.version},
              {"packages", check.packages},
              {"install", check.toInstall}};
    text += "\n";
    for (const auto& [id, title, obstacle] : check.abilities) {
        text += std::format("{:<38} {}\n", title.text(),
                            obstacle.empty() ? "yes" : "no: " + obstacle.text());
        json["abilities"][id] = obstacle.empty();
        json["obstacles"][id] = obstacle.empty() ? Json() : Json(obstacle.text());
    }
    if (!check.toInstall.empty()) {
        text += "\nTo install the rest:\n  " + check.installCommand() + "\n";
    }
    return {text, json};
}

Outcome runInstall(const OptionalRuntime& runtime, const Arguments&, const Job& job)
{
    const std::string folder = runtime.install(job).string();
    return {formatRows({{msg("Installed"), Message::verbatim(folder)}}), {{"folder", folder}}};
}

Outcome runVerify(const Arguments& arguments, const Job& job)
{
    const Verification verification = verifyBundle(arguments.model, job, deviceOf(arguments));
    const Report report = Report::load(fs::path(arguments.model) / bundle::reportFile);
    Json json = toJson(verification);
    json["quality"] = report.toJson().value("quality", Json());
    return {formatRows({{msg("Digests"), msg("all files are as exported")},
                        summarize(verification),
                        {msg("At export"), verdictRow(report.verdict).value}}),
            json};
}

} // namespace bitpress::cli
