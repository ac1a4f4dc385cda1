#include "cli/commands.h"
#include "engine/core/error.h"
#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/export/summary.h"
#include "engine/pipeline/diagnose.h"
#include "engine/pipeline/search.h"
#include "engine/plan/plan.h"
#include "engine/runtime/deployment.h"

#include <cmath>
#include <format>

namespace bitpress::cli {
namespace {

constexpr size_t explainedLayers = 3;

std::string formatSqnr(double score)
{
    return score > 0 ? formatFixed(sqnrOfScore(score), 1) : Figure{"-"};
}

std::string formatDiagnosis(const Diagnosis& diagnosis)
{
    std::string text =
        std::format("The outputs' SQNR in dB with one layer compressed, on {} samples\n\n"
                    "{:>7} {:>8} {:>12}  layer\n",
                    diagnosis.samples, "both", "weights", "activations");
    std::string causes;
    for (size_t i = 0; i < diagnosis.layers.size(); ++i) {
        const auto& [scores, explanation] = diagnosis.layers[i];
        const std::string path = displayPath(scores.name);
        text += std::format("{:>7} {:>8} {:>12}  {}\n", formatSqnr(scores.score),
                            formatSqnr(scores.weights), formatSqnr(scores.activations), path);
        if (i < explainedLayers && explanation) {
            causes += std::format("\n{}: {}\n  Fix: {}.\n", path, explanation->text.text(),
                                  explanation->fix.title.text());
        }
    }
    return text + causes + (diagnosis.drift ? "\n" + diagnosis.drift->summary().text() + "\n" : "");
}

Json lossJson(const Loss& loss)
{
    return {{"value", loss.amount.value},
            {"interval", {loss.amount.low, loss.amount.high}},
            {"measure", loss.measure->title.text()}};
}

Json candidatesJson(const Candidates& found)
{
    Json list = Json::array();
    for (const Candidate& candidate : found.all) {
        list.push_back(
            {{"description", candidate.description.text()},
             {"size_bytes", candidate.sizeBytes},
             {"speedup", candidate.speedup ? Json(*candidate.speedup) : Json()},
             {"loss", lossJson(candidate.loss)},
             {"labelled_loss", candidate.labelled ? lossJson(*candidate.labelled) : Json()},
             {"refuted", candidate.refuted},
             {"sqnr_db", candidate.sqnr},
             {"meets_budget", found.meetsBudget(candidate)},
             {"on_front", found.isOnFront(candidate)},
             {"chosen", &candidate == found.nearest()},
             {"recipe", candidate.recipe.toJson()}});
    }
    return list;
}

std::string formatCandidates(const Candidates& found)
{
    std::string text = std::format("Candidates, on {} samples\n", found.samples);
    for (const Candidate& candidate : found.all) {
        text += std::format("{} {}: {}\n", &candidate == found.nearest() ? '*' : ' ',
                            found.summaryOf(candidate).text(), candidate.description.text());
    }
    return text + "\n";
}

Goal goalOf(const Arguments& arguments)
{
    if (std::isnan(arguments.maxDrop.value_or(0) + arguments.maxMegabytes.value_or(0))) {
        throw inputError(msg("The budget is not a number."),
                         msg("Check --max-drop or --max-size."));
    }
    if (arguments.maxMegabytes) {
        return {.kind = Goal::Kind::MostAccurate,
                .mostBytes = static_cast<int64_t>(*arguments.maxMegabytes * 1e6)};
    }
    if (!arguments.maxDrop) {
        throw inputError(msg("The search has no budget."),
                         msg("Give --max-drop POINTS, or --max-size MB."));
    }
    const Choices<Goal::Kind> kinds{{"size", Goal::Kind::Smallest},
                                    {"latency", Goal::Kind::Fastest}};
    return {parseChoice(kinds, arguments.minimize, Message::verbatim("--minimize")),
            *arguments.maxDrop};
}

/// Saves the candidate's recipe beside the output folder, under an unused name.
Message keepRecipe(const Candidate& candidate, const std::string& output)
{
    const fs::path folder = (fs::absolute(output) / "").lexically_normal().parent_path();
    const fs::path file = freePath(folder.string() + ".recipe", ".json");
    fs::create_directories(file.parent_path());
    replaceFile(file, prettyJson(candidate.recipe.toJson()));
    return msg("Its recipe is in %1, for \"compress --recipe\".").with(file);
}

} // namespace

Outcome runSensitivity(const Arguments& arguments, const Job& job)
{
    const auto [sourceModel, plan] = openWithPlan(arguments, job);
    requireWork(plan);
    const Samples samples =
        openSamples(*sourceModel, {arguments.calibration}, plan.recipe, job).calibration;
    const Diagnosis diagnosis =
        diagnose(*sourceModel, plan, samples,
                 *completeCalibration(*sourceModel, plan.withoutLearning(), samples, job), job);

    Json json{{"samples", diagnosis.samples}, {"layers", Json::array()}};
    json["ranges_settled"] = diagnosis.drift ? Json(diagnosis.drift->hasSettled()) : Json();
    for (const auto& [scores, explanation] : diagnosis.layers) {
        Json layer{{"path", scores.modulePath},
                   {"name", scores.name},
                   {"score", scores.score},
                   {"weights", scores.weights},
                   {"activations", scores.activations},
                   {"sqnr_db", sqnrOfScore(scores.score)}};
        if (explanation) {
            layer["cause"] = choiceName(causes(), explanation->cause);
            layer["why"] = explanation->text.text();
            layer["fix"] = explanation->fix.title.text();
            if (json["layers"].size() < explainedLayers) {
                layer["fixed_recipe"] =
                    withFix(plan, sourceModel->tree, scores, explanation->fix).toJson();
            }
        }
        json["layers"].push_back(layer);
    }
    return {formatDiagnosis(diagnosis), json};
}

Outcome runSearch(const Arguments& arguments, const Job& job)
{
    Goal goal = goalOf(arguments);
    goal.mayPrune = arguments.prune;
    const auto [sourceModel, plan] = openWithPlan(arguments, job);
    const SampleChoice choice{arguments.calibration, arguments.evaluation, arguments.holdOut};
    SearchResult result;
    Outcome outcome;
    try {
        result = search(*sourceModel, plan, choice, goal, exportOptionsOf(arguments), job,
                        [&](const Candidates& found) { result.candidates = found; });
    } catch (const UnconfirmedOnDevice& error) {
        outcome = describeBundle(error.report(), plan, arguments.output);
        outcome.failure = error;
    } catch (const Error& error) {
        if (result.candidates.all.empty()) {
            throw;
        }
        outcome.failure = error;
    }
    if (result.confirmation && result.confirmation->holds) {
        outcome = describeBundle(result.confirmation->report, plan, arguments.output);
        outcome.text += "\nConfirmed: " + result.confirmation->summary().text() + ".\n";
    } else if (const Candidate* nearest = result.candidates.nearest()) {
        job.note(msg("The best so far is %1. %2")
                     .with(result.candidates.summaryOf(*nearest),
                           keepRecipe(*nearest, arguments.output)));
    }
    if (result.confirmation) {
        outcome.json["confirmation"] = {{"loss", lossJson(result.confirmation->loss)},
                                        {"holds", result.confirmation->holds}};
    }
    if (!outcome.failure && !result.shortfall().empty()) {
        outcome.failure =
            workError(result.shortfall(), msg("Allow more, or give more samples to judge by."));
    }
    outcome.text = formatCandidates(result.candidates) + outcome.text;
    outcome.json["candidates"] = candidatesJson(result.candidates);
    outcome.json["search_samples"] = result.candidates.samples;
    return outcome;
}

} // namespace bitpress::cli
