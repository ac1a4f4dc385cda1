#include "engine/export/report.h"

#include "engine/core/limits.h"
#include "engine/formats/json_fields.h"

#include <set>

namespace bitpress {
namespace {

constexpr int formatVersion = 1;

const Choices<Treatment> treatments{{"compressed", Treatment::Compressed},
                                    {"folded", Treatment::Folded},
                                    {"not_selected", Treatment::NotSelected},
                                    {"skipped", Treatment::Skipped},
                                    {"unchanged", Treatment::Unchanged}};
const Choices<Notice::Level> noticeLists{{"notes", Notice::Level::Note},
                                         {"warnings", Notice::Level::Warning}};

Report readReport(const Json& json, const Message& where)
{
    Report report{.source = json.at("source"),
                  .backend = parseChoice(backends(), json.at("format"), where),
                  .sizeBytes = countIn(json.at("size_bytes")),
                  .floatSizeBytes = countIn(json.at("float_size_bytes")),
                  .downloadSizeBytes = countIn(json.value("download_size_bytes", Json(0))),
                  .calibrationSamples = countIn(json.at("calibration_samples")),
                  .verification = readVerification(json.at("verification")),
                  .whyNoLatency = Message::verbatim(json.value("why_no_latency", ""))};
    if (const Json quality = json.value("quality", Json()); !quality.is_null()) {
        report.verdict = readVerdict(quality, where);
        report.raised = readRaisedLayers(quality.at("raised"), where.text() + ": raised");
    }
    if (json.contains("device_verification")) {
        report.deviceVerification = readVerification(json.at("device_verification"));
    }
    if (json.contains("provenance")) {
        report.provenance = Provenance::fromJson(json.at("provenance"));
    }
    if (!json.at("evaluation").is_null()) {
        report.evaluation = readEvaluation(json.at("evaluation"));
    }
    if (!json.at("latency").is_null()) {
        report.latency = readLatency(json.at("latency"));
    }
    report.oldestRuntime = json.value("oldest_runtime", "");
    if (const Json found = json.value("delegation", Json()); !found.is_null()) {
        report.delegation = {countIn(found.at("delegated")), countIn(found.at("partitions"))};
        for (const auto& [type, count] : found.at("others").items()) {
            report.delegation->others[type] = countIn(count);
        }
    }
    for (const Json& entry : json.at("modules")) {
        checkNameLimits(entry.at("path"), where.text());
        Module& module = report.modules.add(entry.at("path"));
        module.type = entry.at("type");
        module.parameters = countIn(entry.at("parameters"));
        module.bytes = countIn(entry.at("bytes"));
    }
    for (const Json& layer : json.at("layers")) {
        report.layers.push_back({layer.at("path"), layer.at("operator"),
                                 parseChoice(treatments, layer.at("treatment"), where),
                                 parseChoice(schemes(), layer.at("scheme"), where),
                                 Message::verbatim(layer.at("reason").get<std::string>()),
                                 Message::verbatim(layer.at("pruning").get<std::string>())});
        report.layers.back().raised = layer.value("raised", false);
        if (const Json sqnr = layer.value("sqnr_db", Json()); sqnr.is_number()) {
            report.layers.back().sqnr = sqnr;
        }
    }
    for (const auto& [list, level] : noticeLists) {
        for (const Json& text : json.at(list)) {
            report.notices.push_back({level, Message::verbatim(text.get<std::string>())});
        }
    }
    return report;
}

} // namespace

std::vector<LayerOutcome> outcomesOf(const Plan& plan)
{
    std::vector<LayerOutcome> outcomes;
    outcomes.reserve(plan.layers.size());
    std::set<std::tuple<std::string, std::string, std::string, Treatment>> seen;
    for (const PlannedLayer& planned : plan.layers) {
        const Layer& layer = planned.layer;
        if (!seen.emplace(layer.modulePath, layer.op, layer.weight, planned.treatment).second) {
            continue; // another call of the same layer
        }
        outcomes.push_back({planned.layer.modulePath, planned.layer.op, planned.treatment,
                            planned.scheme, planned.reason, planned.pruning.description,
                            std::nullopt, planned.raised});
    }
    return outcomes;
}

std::vector<RaisedLayer> raisedLayersOf(const Plan& plan)
{
    Recipe collected;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.raised) {
            collected.raise({planned.name, planned.scheme, planned.reason});
        }
    }
    return collected.raised;
}

Json toJson(const ModuleTree& tree)
{
    Json json = Json::array();
    for (const Module& module : tree.modules()) {
        json.push_back({{"path", module.path},
                        {"type", module.type},
                        {"parameters", module.parameters},
                        {"bytes", module.bytes}});
    }
    return json;
}

void addNotices(Json& json, const std::vector<Notice>& notices)
{
    for (const auto& [list, level] : noticeLists) {
        json[list] = Json::array();
    }
    for (const Notice& notice : notices) {
        json[choiceName(noticeLists, notice.level)].push_back(notice.text.text());
    }
}

Report Report::redacted() const
{
    Report shared = *this;
    shared.source = publicNameOf(source);
    if (latency && !latency->device.empty()) {
        shared.latency->device = "remote";
    }
    shared.whyNoLatency = whyNoLatency.withoutPaths();
    for (Notice& notice : shared.notices) {
        notice.text =
            notice.isAboutSamples ? notice.text.withoutNames() : notice.text.withoutPaths();
    }
    return shared;
}

Json Report::toJson() const
{
    Json json{{"version", formatVersion},
              {"source", source},
              {"format", backend->info().name},
              {"size_bytes", sizeBytes},
              {"float_size_bytes", floatSizeBytes},
              {"calibration_samples", calibrationSamples},
              {"verification", bitpress::toJson(verification)},
              {"evaluation", evaluation ? bitpress::toJson(*evaluation) : Json()},
              {"latency", latency ? bitpress::toJson(*latency) : Json()},
              {"modules", bitpress::toJson(modules)},
              {"layers", Json::array()}};
    if (verdict) {
        json["quality"] = bitpress::toJson(*verdict);
        json["quality"]["raised"] = bitpress::toJson(raised);
        json["quality"]["blamed"] = blamed;
    }
    if (!latency) {
        json["why_no_latency"] = whyNoLatency.text();
    }
    if (downloadSizeBytes > 0) {
        json["download_size_bytes"] = downloadSizeBytes;
    }
    if (deviceVerification) {
        json["device_verification"] = bitpress::toJson(*deviceVerification);
    }
    if (provenance) {
        json["provenance"] = provenance->toJson();
    }
    if (!oldestRuntime.empty()) {
        json["oldest_runtime"] = oldestRuntime;
    }
    if (delegation) {
        json["delegation"] = {{"delegated", delegation->delegated},
                              {"operators", delegation->total()},
                              {"partitions", delegation->partitions},
                              {"others", delegation->others}};
    }
    for (const LayerOutcome& layer : layers) {
        json["layers"].push_back({{"path", layer.modulePath},
                                  {"operator", layer.op},
                                  {"treatment", choiceName(treatments, layer.treatment)},
                                  {"scheme", choiceName(schemes(), layer.scheme)},
                                  {"reason", layer.reason.text()},
                                  {"raised", layer.raised},
                                  {"pruning", layer.pruning.text()},
                                  {"sqnr_db", layer.sqnr ? Json(*layer.sqnr) : Json()}});
    }
    addNotices(json, notices);
    return json;
}

Report Report::load(const fs::path& file)
{
    return fromJson(readJsonFile(file), file.string());
}

Report Report::fromJson(const Json& json, const std::string& where)
{
    requireFormatVersion(json, "version", formatVersion, where);
    const auto refusal = [&](const std::exception& error) {
        return inputError(msg("%1 lacks a value, or has one of the wrong type.").with(where),
                          msg("Export the bundle again."), error.what());
    };
    try {
        return readReport(json, Message::verbatim(where));
    } catch (const Json::exception& error) {
        throw refusal(error);
    } catch (const std::out_of_range& error) {
        throw refusal(error);
    }
}

} // namespace bitpress
