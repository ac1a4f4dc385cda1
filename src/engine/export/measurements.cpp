#include "engine/export/measurements.h"

#include "engine/export/action_report.h"
#include "engine/formats/json_fields.h"

#include <cmath>

namespace bitpress {
namespace {

constexpr const char* thisMachine = "local";

const Choices<Verdict::Kind> verdicts{{"kept", Verdict::Kind::Kept},
                                      {"unchecked", Verdict::Kind::Unchecked},
                                      {"lost", Verdict::Kind::Lost}};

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

std::optional<AnswerTime> readAnswerTime(const Json& json, const std::string& whose)
{
    if (!json.contains(whose + "first_token_ms")) {
        return std::nullopt;
    }
    return AnswerTime{json.at(whose + "first_token_ms"),
                      1000 / json.at(whose + "tokens_per_second").get<double>(),
                      countIn(json.at("prompt_tokens")), countIn(json.at("timed_tokens"))};
}

} // namespace

Latency Latency::of(const Timing& timing, const Runner& runner, int64_t batchSize,
                    std::optional<double> controlRate)
{
    return {.milliseconds = timing.median,
            .runtime = runner.runtimeName(),
            .threads = runner.threads(),
            .batchSize = batchSize,
            .worstMilliseconds = timing.worst,
            .calls = std::ssize(timing.calls),
            .controlRate = controlRate,
            .percentile95Milliseconds = timing.percentile95,
            .answer = timing.answer,
            .device = runner.device()};
}

void Latency::setFloat(const Timing& timing)
{
    floatMilliseconds = timing.median;
    floatAnswer = timing.answer;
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
              {"device", latency.device.empty() ? thisMachine : latency.device},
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
    if (const std::string device = json.value("device", thisMachine); device != thisMachine) {
        latency.device = device;
    }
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

Json toJson(const Verdict& verdict)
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

} // namespace bitpress
