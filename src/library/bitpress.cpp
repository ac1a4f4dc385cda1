#include "bitpress/bitpress.h"

#include "engine/core/installation.h"
#include "engine/export/summary.h"
#include "engine/pipeline/bundles.h"
#include "engine/pipeline/compress.h"
#include "engine/pipeline/evaluate.h"
#include "engine/pipeline/plan_request.h"
#include "engine/pipeline/search.h"
#include "engine/plan/plan.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/deployment.h"

#include <nlohmann/json.hpp>

#include <mutex>

namespace bitpress::api {
namespace {

Error::Kind kindOf(const bitpress::Error& error)
{
    switch (error.kind()) {
    case bitpress::Error::Kind::BadInput:
        return Error::Kind::BadInput;
    case bitpress::Error::Kind::NeedsConsent:
        return Error::Kind::NeedsConsent;
    case bitpress::Error::Kind::Cancelled:
        return Error::Kind::Cancelled;
    case bitpress::Error::Kind::WorkFailed:
        break;
    }
    return Error::Kind::WorkFailed;
}

Loss lossOf(const bitpress::Loss& loss)
{
    return {loss.amount.value, loss.amount.low, loss.amount.high, loss.measure->title.text()};
}

Job jobFor(const Monitor& monitor)
{
    const auto progress = [&monitor](const bitpress::Progress& now) {
        if (monitor.onProgress) {
            monitor.onProgress({now.text().text(), now.done, now.total});
        }
    };
    const auto notice = [&monitor](const Notice& said) {
        const auto& tell = said.level == Notice::Level::Note ? monitor.onNote : monitor.onWarning;
        if (tell) {
            tell(said.text.text());
        }
    };
    return {monitor.stop, progress, notice};
}

void configureOnce()
{
    static std::once_flag configured;
    std::call_once(configured, configureCompute, 0);
}

/// Runs `work` as a job, and converts any exception to the public `Error` type.
template <typename Work>
auto runJob(const Monitor& monitor, const Work& work)
try {
    configureOnce();
    const Job job = jobFor(monitor);
    auto result = work(job);
    requireNoMappingFaultSince(job.mappingFaultsAtStart);
    return result;
} catch (const bitpress::OverBudget& refusal) {
    throw OverBudget(refusal.what(), lossOf(refusal.report().verdict.value().loss.value()));
} catch (...) {
    const bitpress::Error error = bitpress::Error::from(std::current_exception());
    throw Error(kindOf(error), error.what());
}

OpenOptions openingOf(const Model& model)
{
    return {
        .architecture = model.architecture, .weights = model.weights, .trustCode = model.trustCode};
}

std::optional<bitpress::Device> deviceOf(const Device& device)
{
    return device.address.empty()
               ? std::nullopt
               : std::optional(bitpress::Device::parse(device.address, device.mayGetSamples));
}

ExportOptions exportOptionsOf(const Request& request)
{
    const Destination destination{request.output, request.overwrite};
    if (std::error_code isText; fs::exists(request.recipe, isText)) {
        destination.requireUsable({request.recipe});
    }
    return {.destination = destination, .device = deviceOf(request.device)};
}

bitpress::Goal goalOf(const Goal& goal)
{
    using enum bitpress::Goal::Kind;
    if (goal.maxDrop.has_value() == goal.maxSizeBytes.has_value() ||
        !(goal.maxDrop.value_or(0) >= 0) || (goal.maxSizeBytes && goal.minimizesLatency)) {
        throw inputError(
            Message::verbatim("The goal is incomplete or ambiguous."),
            Message::verbatim("Set either its maxDrop, to 0 or more, or only its maxSizeBytes."));
    }
    const auto within = goal.minimizesLatency ? Fastest : Smallest;
    return {goal.maxSizeBytes ? MostAccurate : within, goal.maxDrop.value_or(tunedMaxDrop),
            goal.maxSizeBytes.value_or(0), goal.mayPrune};
}

PlanRequest planRequestOf(const Request& request)
{
    if (request.output.empty() || (!request.preset.empty() && !request.recipe.empty())) {
        throw inputError(
            Message::verbatim("The request is incomplete or ambiguous."),
            Message::verbatim("Set its output, and at most one of preset and recipe."));
    }
    PlanRequest planned;
    planned.model = request.model.source;
    planned.opening = openingOf(request.model);
    planned.timeBudget = request.timeBudget;
    planned.recipe = request.recipe;
    planned.maxDrop = request.maxDrop;
    planned.preset = request.preset.empty() ? planned.preset : request.preset;
    if (!request.format.empty()) {
        planned.backend = parseChoice(backends(), request.format, Message::verbatim("format"));
    }
    return planned;
}

std::map<std::string, double> byName(const Scores& scores)
{
    std::map<std::string, double> named;
    for (const Score& score : scores) {
        named[score.metric->name] = score.estimate.value;
    }
    return named;
}

Bundle bundleOf(const Report& report, const fs::path& modelFile)
{
    Bundle bundle{modelFile, report.sizeBytes, report.floatSizeBytes,
                  report.verification.actualSqnr};
    if (report.latency) {
        bundle.speedup = report.latency->speedup();
    }
    if (report.evaluation) {
        bundle.metrics = byName(report.evaluation->quality.scores);
        bundle.floatMetrics = byName(report.evaluation->quality.referenceScores);
    }
    bundle.summary = formatRows(summarize(report));
    const Json json = report.toJson();
    bundle.reportJson = prettyJson(json);
    bundle.verdict = json.value("/quality/verdict"_json_pointer, "unchecked");
    const Verdict verdict = report.verdict.value_or(Verdict());
    bundle.loss = verdict.loss ? std::optional(lossOf(*verdict.loss)) : std::nullopt;
    bundle.budget = verdict.budget;
    return bundle;
}

} // namespace

std::string version()
{
    return productVersion();
}

void setThreads(int count)
{
    configureOnce(); // or the first job's default would replace this count
    if (count > 0) {
        configureCompute(count);
    }
}

void setPython(const fs::path& python)
{
    choosePython(python);
}

Bundle compress(const Request& request, const Monitor& monitor)
{
    return runJob(monitor, [&](const Job& job) {
        const auto [sourceModel, plan] = openWithPlan(planRequestOf(request), job);
        const Report report =
            bitpress::compress(*sourceModel, plan, {request.calibration, request.evaluation},
                               exportOptionsOf(request), job);
        return bundleOf(report, request.output / plan.artifactName());
    });
}

SearchResult search(const Request& request, const Goal& goal, const Monitor& monitor)
{
    return runJob(monitor, [&](const Job& job) {
        const bitpress::Goal wanted = goalOf(goal);
        const auto [sourceModel, plan] = openWithPlan(planRequestOf(request), job);
        const bitpress::SearchResult found =
            bitpress::search(*sourceModel, plan, {request.calibration, request.evaluation, true},
                             wanted, exportOptionsOf(request), job);
        SearchResult result{.shortfall = found.shortfall().text()};
        if (found.confirmation && found.confirmation->holds) {
            result.bundle =
                bundleOf(found.confirmation->report, request.output / plan.artifactName());
        }
        for (const bitpress::Candidate& candidate : found.candidates.all) {
            result.candidates.push_back({candidate.description.text(), candidate.sizeBytes,
                                         candidate.speedup, lossOf(candidate.loss),
                                         prettyJson(candidate.recipe.toJson())});
        }
        return result;
    });
}

Measurement evaluate(const Model& model, const fs::path& samples, const Device& device,
                     const Monitor& monitor)
{
    return runJob(monitor, [&](const Job& job) {
        const bitpress::Measurement found = bitpress::evaluate(
            model.source,
            {.opening = openingOf(model), .samples = samples, .device = deviceOf(device)}, job);
        if (found.deviceFailure) {
            throw bitpress::Error(*found.deviceFailure);
        }
        return Measurement{found.sizeBytes, found.samples, byName(found.scores),
                           found.latency ? std::optional(found.latency->milliseconds)
                                         : std::nullopt,
                           found.runtime};
    });
}

Bundle readBundle(const fs::path& bundle)
{
    return runJob({}, [&](const Job&) {
        const bitpress::Bundle opened = openBundle(bundle);
        if (!opened.report) {
            throw onlyForComparison(bundle);
        }
        return bundleOf(*opened.report, opened.artifact());
    });
}

double verify(const fs::path& bundle, const Monitor& monitor)
{
    return runJob(monitor, [&](const Job& job) { return verifyBundle(bundle, job).actualSqnr; });
}

} // namespace bitpress::api
