#include "engine/export/report.h"

#include "engine/core/limits.h"
#include "engine/export/action_report.h"
#include "engine/formats/json_fields.h"
#include "engine/runtime/compute.h"

#include <cmath>
#include <set>

namespace bitpress {
namespace {

constexpr int formatVersion = 1;

const Choices<Treatment> treatments{{"compressed", Treatment::Compressed},
                                    {"folded", Treatment::Folded},
                                    {"not_selected", Treatment::NotSelected},
                                    {"skipped", Treatment::Skipped},
                                    {"unchanged", Treatment::Unchanged}};
const Choices<Verdict::Kind> verdicts{{"kept", Verdict::Kind::Kept},
                                      {"unchecked", Verdict::Kind::Unchecked},
                                      {"lost", Verdict::Kind::Lost}};
const Choices<Notice::Level> noticeLists{{"notes", Notice::Level::Note},
                                         {"warnings", Notice::Level::Warning}};

/// See `Metric::scale`.
void putEstimate(Json& json, const std::string& key, const std::optional<Estimate>& estimate,
                 double scale = 1)
{
    if (estimate) {
        json[key] = estimate->value * scale;
        json[key + "_interval"] = {estimate->low * scale, estimate->high * scale};
    }
}

std::optional<Estimate> getEstimate(const Json& json, const std::string& key, double scale = 1)
{
    if (!json.contains(key)) {
        return std::nullopt;
    }
    const Json interval = json.value(key + "_interval", Json{json.at(key), json.at(key)});
    return Estimate{json.at(key).get<double>() / scale, interval.at(0).get<double>() / scale,
                    interval.at(1).get<double>() / scale};
}

/// `whose` is "float_" or empty.
void putAnswerTime(Json& json, const std::string& whose, const std::optional<AnswerTime>& time)
{
    if (time) {
        json[whose + "first_token_ms"] = time->firstToken;
        json[whose + "tokens_per_second"] = time->tokensPerSecond();
        json["prompt_tokens"] = time->promptTokens;
        json["timed_tokens"] = time->furtherTokens;
    }
}

Json usersMetricJson(const Metric& users)
{
    return {{"name", users.name},
            {"is_share", users.isShare},
            {"higher_is_better", users.higherIsBetter}};
}

const Metric* readUsersMetric(const Json& json)
{
    return usersMetric(json.at("name"), json.at("is_share"), json.at("higher_is_better"));
}

/// The metrics that an evaluation may hold: the user's, and then the tasks'. The main one is first.
Choices<const Metric*> metricsOf(const Json& evaluation)
{
    Choices<const Metric*> all;
    for (const Json& entry : evaluation.value("user_metrics", Json::array())) {
        all.emplace_back(entry.at("name"), readUsersMetric(entry));
    }
    for (const auto& choice : metrics()) {
        if (std::ranges::count(choiceNames(all), choice.first) == 0) {
            all.push_back(choice);
        }
    }
    std::ranges::stable_partition(all, [&](const auto& choice) {
        return evaluation.at("metrics").contains(choice.first + "_change");
    });
    return all;
}

Scores getScores(const Json& json, const Choices<const Metric*>& known)
{
    Scores scores;
    for (const auto& [name, metric] : known) {
        if (const std::optional<Estimate> estimate = getEstimate(json, name, metric->scale)) {
            scores.push_back({metric, *estimate});
        }
    }
    return scores;
}

/// The JSON key of the main metric's change, such as "top1_change".
std::string changeKey(const Scores& scores)
{
    return scores.empty() ? "" : scores[0].metric->name + "_change";
}

double scaleOfChange(const Scores& scores)
{
    return scores.empty() ? 1 : scores[0].metric->scale;
}

/// JSON has no infinity, and holds null in its place.
double getError(const Json& json)
{
    return json.is_null() ? HUGE_VAL : json.get<double>();
}

/// Reads a count, bounded so that sums of counts cannot overflow.
int64_t countIn(const Json& json)
{
    const int64_t count = wholeNumberOf(json);
    if (count < 0 || count > int64_t{1} << 48) {
        throw std::out_of_range("it has " + json.dump() + " in place of a count");
    }
    return count;
}

Evaluation readEvaluation(const Json& json)
{
    const Json& figures = json.at("metrics");
    Quality quality{.samples = countIn(json.at("samples")),
                    .sqnr = getEstimate(figures, "sqnr_db").value_or(Estimate{}),
                    .maxAbsError = getError(figures.at("max_abs_error")),
                    .agreements = getScores(figures, agreements()),
                    .scores = getScores(figures, metricsOf(json)),
                    .referenceScores = getScores(json.at("float_metrics"), metricsOf(json))};
    if (quality.scores.size() == quality.referenceScores.size()) {
        quality.change =
            getEstimate(figures, changeKey(quality.scores), scaleOfChange(quality.scores));
    }
    for (const Json& output : json.at("outputs")) {
        quality.outputs.push_back({output.at("name"), output.at("sqnr_db"),
                                   getError(output.at("mean_abs_error")),
                                   getError(output.at("max_abs_error"))});
    }
    quality.actions = actionsFromJson(json.value("actions", Json::array()));
    return {quality, json.at("runtime"), json.at("simulated")};
}

std::optional<AnswerTime> readAnswerTime(const Json& json, const std::string& whose)
{
    if (!json.contains(whose + "first_token_ms")) {
        return std::nullopt;
    }
    return AnswerTime{json.at(whose + "first_token_ms"),
                      1000 / json.at(whose + "tokens_per_second").get<double>(),
                      countIn(json.at("prompt_tokens")), countIn(json.at("timed_tokens"))};
}

Latency readLatency(const Json& json)
{
    Latency latency{.milliseconds = json.at("latency_ms"),
                    .runtime = json.at("runtime"),
                    .threads = static_cast<int>(countIn(json.at("threads"))),
                    .batchSize = countIn(json.at("batch_size")),
                    .worstMilliseconds = json.at("worst_latency_ms"),
                    .calls = countIn(json.at("timed_calls")),
                    .percentile95Milliseconds = json.value("p95_latency_ms", 0.0),
                    .answer = readAnswerTime(json, ""),
                    .floatAnswer = readAnswerTime(json, "float_")};
    if (json.contains("control_rate_hz")) {
        latency.controlRate = json.at("control_rate_hz");
    }
    if (json.contains("float_latency_ms")) {
        latency.floatMilliseconds = json.at("float_latency_ms");
    }
    return latency;
}

Verdict readVerdict(const Json& json, const Message& where)
{
    Verdict verdict{.kind = parseChoice(verdicts, json.at("verdict"), where),
                    .samples = countIn(json.at("samples"))};
    if (!json.at("budget").is_null()) {
        verdict.budget = json.at("budget");
    }
    if (!json.at("loss").is_null()) {
        const Measure* measure = json.contains("user_metric")
                                     ? &readUsersMetric(json["user_metric"])->loss.value()
                                     : parseChoice(measures(), json.at("measure"), where);
        verdict.loss = Loss{*getEstimate(json, "loss"), measure};
    }
    return verdict;
}

Json verdictJson(const Verdict& verdict)
{
    Json json{{"verdict", choiceName(verdicts, verdict.kind)},
              {"measure", nullptr},
              {"loss", nullptr},
              {"budget", verdict.budget ? Json(*verdict.budget) : Json()},
              {"samples", verdict.samples}};
    if (verdict.loss) {
        json["measure"] = verdict.loss->measure->name;
        putEstimate(json, "loss", verdict.loss->amount);
        if (const Metric* users = verdict.loss->measure->users) {
            json["user_metric"] = usersMetricJson(*users);
        }
    }
    return json;
}

Verification readVerification(const Json& json)
{
    Verification verification{countIn(json.at("samples")), json.at("simulated_sqnr_db"),
                              json.at("sqnr_db"), json.at("runtime")};
    verification.sizes = json.value("sizes", std::vector<std::string>());
    verification.cachedSteps = countIn(json.value("cached_steps", Json(0)));
    // A report of version 1 may have only the figures of all outputs together.
    for (const Json& output : json.value("outputs", Json::array({json}))) {
        verification.outputs.push_back(
            {output.value("name", ""), output.value("simulated_sqnr_db", 0.0),
             output.value("sqnr_db", 0.0), 0, countIn(output.value("values", Json(0))),
             countIn(output.value("simulated_changes", Json(0))),
             countIn(output.value("changes", Json(0)))});
    }
    return verification;
}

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

Latency Latency::of(const Timing& timing, const Runner& runner, int64_t batchSize,
                    std::optional<double> controlRate)
{
    return {timing.median,       std::nullopt, runner.runtimeName(),     threadCount(),
            batchSize,           timing.worst, std::ssize(timing.calls), controlRate,
            timing.percentile95, timing.answer};
}

void Latency::setFloat(const Timing& timing)
{
    floatMilliseconds = timing.median;
    floatAnswer = timing.answer;
}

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

Json toJson(const Scores& scores)
{
    Json json = Json::object();
    for (const auto& [metric, estimate] : scores) {
        const std::string name = metric->name;
        putEstimate(json, name, estimate, metric->scale);
        if (!metric->withoutInterval.empty()) {
            json.erase(name + "_interval");
        }
    }
    return json;
}

Json toJson(const Evaluation& evaluation)
{
    const Quality& quality = evaluation.quality;
    Json figures = toJson(quality.scores);
    putEstimate(figures, changeKey(quality.scores), quality.change, scaleOfChange(quality.scores));
    figures.update(toJson(quality.agreements));
    putEstimate(figures, "sqnr_db", quality.sqnr);
    figures["max_abs_error"] = quality.maxAbsError;
    Json outputs = Json::array();
    for (const OutputError& output : quality.outputs) {
        outputs.push_back({{"name", output.name},
                           {"sqnr_db", output.sqnr},
                           {"mean_abs_error", output.meanAbsError},
                           {"max_abs_error", output.maxAbsError}});
    }
    Json json{{"samples", quality.samples},
              {"runtime", evaluation.runtime},
              {"simulated", evaluation.simulated},
              {"metrics", figures},
              {"float_metrics", toJson(quality.referenceScores)},
              {"outputs", outputs},
              {"actions", toJson(quality.actions)}};
    for (const auto& [metric, estimate] : quality.scores) {
        if (metric->isUsers()) {
            json["user_metrics"].push_back(usersMetricJson(*metric));
        }
    }
    return json;
}

Json toJson(const Latency& latency)
{
    Json json{{"latency_ms", latency.milliseconds},
              {"runtime", latency.runtime},
              {"threads", latency.threads},
              {"batch_size", latency.batchSize},
              {"p95_latency_ms", latency.percentile95Milliseconds},
              {"worst_latency_ms", latency.worstMilliseconds},
              {"timed_calls", latency.calls}};
    if (latency.controlRate) {
        json["control_rate_hz"] = *latency.controlRate;
        json["keeps_control_rate"] = latency.keepsControlRate();
    }
    if (latency.floatMilliseconds) {
        json["float_latency_ms"] = *latency.floatMilliseconds;
        json["speedup"] = latency.speedup();
    }
    putAnswerTime(json, "", latency.answer);
    putAnswerTime(json, "float_", latency.floatAnswer);
    return json;
}

Json latencyJson(const std::optional<Latency>& latency, const Message& whyNone)
{
    return latency ? toJson(*latency)
                   : Json{{"latency_ms", nullptr}, {"why_no_latency", whyNone.text()}};
}

Json toJson(const Verification& verification)
{
    Json outputs = Json::array();
    for (const OutputMatch& output : verification.outputs) {
        outputs.push_back(output.values > 0 ? Json{{"values", output.values},
                                                   {"changes", output.actualChanges},
                                                   {"simulated_changes", output.simulatedChanges}}
                                            : Json{{"sqnr_db", output.actualSqnr},
                                                   {"simulated_sqnr_db", output.simulatedSqnr}});
        outputs.back()["name"] = output.name;
    }
    return {{"holds", verification.holds()},      {"outputs", outputs},
            {"sizes", verification.sizes},        {"samples", verification.samples},
            {"sqnr_db", verification.actualSqnr}, {"simulated_sqnr_db", verification.simulatedSqnr},
            {"runtime", verification.runtime},    {"cached_steps", verification.cachedSteps}};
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
        json["quality"] = verdictJson(*verdict);
        json["quality"]["raised"] = bitpress::toJson(raised);
        json["quality"]["blamed"] = blamed;
    }
    if (!latency) {
        json["why_no_latency"] = whyNoLatency.text();
    }
    if (downloadSizeBytes > 0) {
        json["download_size_bytes"] = downloadSizeBytes;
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
