// The JSON and CSV reports, which programs read: in English, with decimal points.

#include "engine/core/text.h"
#include "engine/reports/escaping.h"
#include "engine/reports/report_files.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

constexpr int formatVersion = 1;

Json profileJson(const Profile& profile, const SizeBreakdown& sizeBreakdown)
{
    Json json{{"operations", Json::array()},
              {"float_layers", profile.floatFallbacks(sizeBreakdown)}};
    for (const auto& [module, type, kind, milliseconds] : profile.kernels) {
        json["operations"].push_back({{"module", module ? Json(*module) : Json()},
                                      {"operator", type},
                                      {"kind", choiceName(kernelKinds(), kind)},
                                      {"ms", milliseconds}});
    }
    return json;
}

Json modulesJson(const SizeBreakdown& sizeBreakdown)
{
    Json json = Json::array();
    for (const Module& module : sizeBreakdown.tree.modules()) {
        const auto found = sizeBreakdown.layers.find(module.path);
        const LayerFacts facts = found == sizeBreakdown.layers.end() ? LayerFacts() : found->second;
        json.push_back({{"path", module.path},
                        {"bytes", sizeBreakdown.knowsBytes ? Json(module.bytes) : Json()},
                        {"scheme", facts.scheme.text()},
                        {"sqnr_db", facts.sqnr ? Json(*facts.sqnr) : Json()}});
    }
    return json;
}

Json modelJson(const ComparedModel& model)
{
    Json json = toJson(model.evaluation);
    json.erase("float_metrics");
    json.update(
        {{"name", model.name},
         {"label", model.label},
         {"size_bytes", model.sizeBytes},
         {"peak_memory_bytes", model.peakMemoryBytes ? Json(*model.peakMemoryBytes) : Json()},
         {"profile", model.profile ? profileJson(*model.profile, model.sizeBreakdown) : Json()},
         {"modules", modulesJson(model.sizeBreakdown)},
         {"recipe", model.recipe ? model.recipe->toJson() : Json()}});
    json.update(latencyJson(model.latency, model.whyNoLatency));
    if (model.speedup) {
        json["speedup"] = model.speedup->value;
        json["speedup_spans_runtimes"] = model.spansRuntimes;
        json["speedup_interval"] = {model.speedup->low, model.speedup->high};
    }
    if (!model.peakMemoryBytes) {
        json["why_no_memory"] = model.whyNoMemory.text();
    }
    return json;
}

Json sampleJson(const ComparedSample& sample)
{
    Json json{{"name", sample.view.name},
              {"text", sample.view.text},
              {"label", sample.view.label},
              {"disagreement", sample.disagreement()}};
    for (const Answer& answer : sample.answers) {
        json["answers"].push_back({{"answer", answer.text.text()},
                                   {"differs", answer.differs},
                                   {"sqnr_db", answer.sqnr}});
    }
    return json;
}

/// Flattens a model's scalars and metrics; each interval becomes "_low" and "_high" columns.
Json flatFigures(Json model)
{
    model.update(Json(model["metrics"]));
    Json flat = Json::object();
    for (const auto& [key, value] : model.items()) {
        if (key.ends_with("_interval")) {
            const std::string stem = key.substr(0, key.rfind('_'));
            flat[stem + "_low"] = value.at(0);
            flat[stem + "_high"] = value.at(1);
        } else if (value.is_primitive() && !value.is_null()) {
            flat[key] = value;
        }
    }
    return flat;
}

std::string csvCell(const Json& value)
{
    if (value.is_string()) {
        return '"' + join(split(inertInSpreadsheet(value), '"'), "\"\"") + '"';
    }
    const std::string text = value.dump();
    return text == "null" ? "" : text;
}

} // namespace

Json toJson(const Comparison& comparison)
{
    Json json{{"version", formatVersion},
              {"evaluation", comparison.samples.string()},
              {"worst_samples", Json::array()}};
    for (const ComparedModel& model : comparison.models) {
        json["models"].push_back(modelJson(model));
    }
    for (const ComparedSample& sample : comparison.worstSamples) {
        json["worst_samples"].push_back(sampleJson(sample));
    }
    addNotices(json, comparison.notices);
    return json;
}

std::string csvOf(const Comparison& comparison)
{
    std::vector<std::string> titles{"name",       "label",          "size_bytes",
                                    "latency_ms", "p95_latency_ms", "peak_memory_bytes"};
    std::vector<Json> rows;
    std::set<std::string> others;
    for (const ComparedModel& model : comparison.models) {
        for (const auto& [key, value] : rows.emplace_back(flatFigures(modelJson(model))).items()) {
            others.insert(key);
        }
    }
    for (const std::string& title : titles) {
        others.erase(title);
    }
    titles.insert(titles.end(), others.begin(), others.end());

    std::string text = "\uFEFF" + join(titles, ",") + "\r\n"; // Excel needs the BOM to read UTF-8
    for (Json& row : rows) {
        std::vector<std::string> cells;
        cells.reserve(titles.size());
        for (const std::string& title : titles) {
            cells.push_back(csvCell(row[title]));
        }
        text += join(cells, ",") + "\r\n";
    }
    return text;
}

} // namespace bitpress
