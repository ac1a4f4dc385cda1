#include "bitpress/bitpress.h"

#include "engine/core/installation.h"
#include "engine/export/summary.h"
#include "engine/pipeline/bundles.h"
#include "engine/pipeline/compress.h"
#include "engine/pipeline/plan_request.h"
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

/// Runs `work` as a job, and converts any exception to the public `Error` type.
template <typename Work>
auto runJob(const Monitor& monitor, const Work& work)
try {
    static std::once_flag configured;
    std::call_once(configured, configureCompute, 0);
    const Job job = jobFor(monitor);
    auto result = work(job);
    requireNoMappingFaultSince(job.mappingFaultsAtStart);
    return result;
} catch (...) {
    const bitpress::Error error = bitpress::Error::from(std::current_exception());
    throw Error(kindOf(error), error.what());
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
    planned.opening.architecture = request.model.architecture;
    planned.opening.weights = request.model.weights;
    planned.opening.trustCode = request.model.trustCode;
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
    bundle.verdict = json.at("quality").at("verdict");
    return bundle;
}

} // namespace

std::string version()
{
    return productVersion();
}

void setThreads(int count)
{
    configureCompute(count);
}

void setPython(const fs::path& python)
{
    choosePython(python);
}

Bundle compress(const Request& request, const Monitor& monitor)
{
    return runJob(monitor, [&](const Job& job) {
        const auto [sourceModel, plan] = openWithPlan(planRequestOf(request), job);
        const Destination destination{request.output, request.overwrite};
        if (std::error_code isText; fs::exists(request.recipe, isText)) {
            destination.requireUsable({request.recipe});
        }
        const Report report = bitpress::compress(
            *sourceModel, plan, {request.calibration, request.evaluation}, {destination}, job);
        return bundleOf(report, request.output / plan.artifactName());
    });
}

double verify(const fs::path& bundle, const Monitor& monitor)
{
    return runJob(monitor, [&](const Job& job) { return verifyBundle(bundle, job).actualSqnr; });
}

} // namespace bitpress::api
