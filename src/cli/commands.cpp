#include "cli/commands.h"

#include "engine/core/error.h"
#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/export/artifact.h"
#include "engine/export/summary.h"
#include "engine/pipeline/bundles.h"
#include "engine/pipeline/compress.h"
#include "engine/pipeline/evaluate.h"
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
                    weightless ? "" : formatBytes(module.bytes));
    }
    return text;
}

ArtifactFormat parseFormat(const std::string& name)
{
    if (name == "pte") {
        throw inputError(msg("%1: \"%2\" is not available in Bitpress %3.")
                             .with("--format", name, productVersion()),
                         msg("Use \"%1\".").with("onnx"));
    }
    return parseChoice(artifactFormats(), name, Message::verbatim("--format"));
}

Message withInterval(const Estimate& share)
{
    return msg("%1 (95% interval %2 to %3)")
        .with(formatPercent(share.value), formatPercent(share.low), formatPercent(share.high));
}

} // namespace

Outcome runInspect(const Arguments& arguments, const Job& job)
{
    const Contents contents = inspect(arguments.model, job);
    Json json{{"name", contents.name},
              {"size_bytes", contents.sizeBytes},
              {"parameters", contents.tree.at(0).parameters},
              {"modules", toJson(contents.tree)},
              {"tensors", Json::array()},
              {"inputs", Json::array()},
              {"outputs", Json::array()}};
    for (const TensorSummary& tensor : contents.tensors) {
        json["tensors"].push_back(
            {{"name", tensor.name}, {"dtype", nameOf(tensor.dtype)}, {"shape", tensor.shape}});
    }
    std::vector<SummaryRow> rows{{msg("Model"), Message::verbatim(contents.name)},
                                 {msg("Size"), Message::verbatim(formatBytes(contents.sizeBytes))}};
    if (contents.signature) {
        for (const InputPort& port : contents.signature->inputs) {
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
        json["outputs"] = contents.signature->outputs;
        rows.push_back({msg("Outputs"), Message::verbatim(join(contents.signature->outputs))});
    }
    return {formatRows(rows) + "\n" + moduleTable(contents.tree), json};
}

Outcome runCompress(const Arguments& arguments, const Job& job)
{
    const ArtifactFormat format = parseFormat(arguments.format);
    const Recipe recipe = arguments.recipe.empty() ? parseChoice(presets(), arguments.preset,
                                                                 Message::verbatim("--preset"))
                                                   : Recipe::load(arguments.recipe);
    const SampleChoice choice{arguments.calibration, arguments.evaluation, arguments.holdOut};
    const ExportOptions options{
        {arguments.output, arguments.overwrite}, arguments.keepSamples, !arguments.noCompile};

    const std::shared_ptr<const Subject> subject = openSubject(arguments.model, job);
    const Plan plan = subject->plan(recipe, format);
    checkExport(*subject, plan, choice, options);
    const Report report =
        compress(*subject, plan, openSamples(*subject, choice, recipe, job), options, job);

    std::vector<SummaryRow> rows = summarize(report);
    rows.insert(rows.begin(), {msg("Bundle"), Message::verbatim(arguments.output)});
    Json json = report.toJson();
    json["bundle"] = fs::absolute(arguments.output).string();
    json["model_file"] = artifactName(format);
    return {formatRows(rows), json};
}

Outcome runEvaluate(const Arguments& arguments, const Job& job)
{
    const Measurement result = evaluate({.source = arguments.model,
                                         .samples = arguments.evaluation,
                                         .compile = !arguments.noCompile},
                                        job);
    std::vector<SummaryRow> rows{
        {msg("Size"), Message::verbatim(formatBytes(result.sizeBytes))},
        {msg("Speed"), describeSpeed(result.latency, result.whyNoLatency)}};
    if (result.accuracy) {
        rows.push_back({msg("Top-1"), withInterval(result.accuracy->top1)});
        if (result.accuracy->top5) {
            rows.push_back({msg("Top-5"), withInterval(*result.accuracy->top5)});
        }
    }
    rows.push_back(
        {msg("Measured"), describeMeasuring(result.samples, result.runtime, result.simulated)});

    Json json{{"name", arguments.model},
              {"size_bytes", result.sizeBytes},
              {"samples", result.samples},
              {"runtime", result.runtime},
              {"simulated", result.simulated},
              {"metrics", result.accuracy ? toJson(*result.accuracy) : Json::object()}};
    json.update(result.latency ? toJson(*result.latency)
                               : Json{{"latency_ms", nullptr},
                                      {"why_no_latency", result.whyNoLatency.text()}});
    return {formatRows(rows), json};
}

Outcome runVerify(const Arguments& arguments, const Job& job)
{
    const Verification verification = verifyBundle(arguments.model, job);
    return {formatRows({{msg("Files"), msg("all as exported")}, summarize(verification)}),
            toJson(verification)};
}

} // namespace bitpress::cli
