#include "cli/commands.h"
#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/export/summary.h"
#include "engine/pipeline/compare.h"
#include "engine/reports/comparison_grids.h"
#include "engine/reports/report_files.h"

namespace bitpress::cli {
namespace {

std::string describeModel(const ComparedModel& model, bool isReference)
{
    const auto& [quality, runtime, simulated] = model.evaluation;
    std::vector<SummaryRow> rows{
        {isReference ? msg("Reference") : msg("Model"), Message::verbatim(model.name)},
        {msg("Size"), Message::verbatim(formatBytes(model.sizeBytes))}};
    std::ranges::copy(summarize(model.latency, model.whyNoLatency), std::back_inserter(rows));
    if (model.latency) {
        rows.push_back({msg("95th pct."), msg("%1 ms").with(formatMilliseconds(
                                              model.latency->percentile95Milliseconds))});
    }
    if (const std::optional<Estimate>& ratio = model.speedup; ratio && !isReference) {
        rows.push_back(
            {msg("Speedup"), msg("%1 (95% interval %2 to %3)")
                                 .with(formatFixed(ratio->value, 2), formatFixed(ratio->low, 2),
                                       formatFixed(ratio->high, 2))});
    }
    rows.push_back({msg("Memory"), model.peakMemoryBytes
                                       ? Message::verbatim(formatBytes(*model.peakMemoryBytes))
                                       : msg("not measured: %1").with(model.whyNoMemory)});
    std::ranges::copy(isReference ? summarize(quality.scores) : summarize(quality),
                      std::back_inserter(rows));
    rows.push_back({msg("Measured"), describeMeasuring(quality.samples, runtime, simulated)});
    return formatRows(rows);
}

} // namespace

Outcome runCompare(const Arguments& arguments, const Job& job)
{
    const ComparisonRequest request{.sources = arguments.models,
                                    .evaluation = evaluationRequestOf(arguments),
                                    .timedBatchSize = arguments.timedBatchSize,
                                    .worstSampleCount = arguments.worstSampleCount};
    for (const std::string& file : arguments.reports) {
        requireNotAnInput(file, request.inputs());
        requireNotAnInput(file, {arguments.recipe});
        requireReportPlace(file, arguments.overwrite);
    }
    const Comparison comparison = Comparer(request, job).measure(job);

    Outcome outcome{"", toJson(comparison), comparison.deviceFailure};
    for (const ComparedModel& model : comparison.models) {
        outcome.text += describeModel(model, outcome.text.empty()) + "\n";
    }
    for (const Message& finding : speedFindings(comparison)) {
        outcome.text += finding.text() + "\n";
    }
    try {
        for (const std::string& file : arguments.reports) {
            writeReport(comparison, file, {}, job);
        }
    } catch (const Error& error) {
        outcome.failure = error; // the results are still printed
    }
    return outcome;
}

} // namespace bitpress::cli
