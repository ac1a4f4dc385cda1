#include "cli/commands.h"
#include "engine/core/text.h"
#include "engine/export/summary.h"
#include "engine/pipeline/compare.h"

namespace bitpress::cli {

Outcome runCompare(const Arguments& arguments, const Job& job)
{
    Outcome outcome{"", {{"models", Json::array()}}};
    for (const ComparedModel& model :
         compare(arguments.models, evaluationRequestOf(arguments), job)) {
        const auto& [quality, runtime, simulated] = model.evaluation;
        const bool isReference = outcome.text.empty();
        std::vector<SummaryRow> rows{
            {isReference ? msg("Reference") : msg("Model"), Message::verbatim(model.name)},
            {msg("Size"), Message::verbatim(formatBytes(model.sizeBytes))}};
        std::ranges::copy(summarize(model.latency, model.whyNoLatency), std::back_inserter(rows));
        std::ranges::copy(isReference ? summarize(quality.scores) : summarize(quality),
                          std::back_inserter(rows));
        rows.push_back({msg("Measured"), describeMeasuring(quality.samples, runtime, simulated)});
        outcome.text += (isReference ? "" : "\n") + formatRows(rows);

        Json json = toJson(model.evaluation);
        json.erase("float_metrics");
        json.update({{"name", model.name}, {"size_bytes", model.sizeBytes}});
        json.update(latencyJson(model.latency, model.whyNoLatency));
        outcome.json["models"].push_back(json);
    }
    return outcome;
}

} // namespace bitpress::cli
