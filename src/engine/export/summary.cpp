#include "engine/export/summary.h"

#include "engine/core/text.h"
#include "engine/export/action_report.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace bitpress {
namespace {

constexpr double poorSqnr = 10;           // in dB, on synthetic inputs
constexpr double noticeablySlower = 0.97; // a speedup nearer to 1 is timing noise
constexpr double otherThanFloat = 0.02;   // a download nearer to the float size is not shown

Message conditionsOf(const Latency& latency)
{
    const Message conditions =
        msg("%1, batch %2, threads: %3").with(latency.runtime, latency.batchSize, latency.threads);
    return latency.device.empty() ? conditions : msg("%1: %2").with(latency.device, conditions);
}

Message describeSpeed(const Latency& latency)
{
    const Message conditions = conditionsOf(latency);
    if (!latency.floatMilliseconds) {
        return msg("%1 ms (%2)").with(formatMilliseconds(latency.milliseconds), conditions);
    }
    const bool faster = latency.speedup() >= 1;
    return (faster ? msg("%1 → %2 ms, %3× faster (%4)") : msg("%1 → %2 ms, %3× slower (%4)"))
        .with(formatMilliseconds(*latency.floatMilliseconds),
              formatMilliseconds(latency.milliseconds),
              formatFixed(faster ? latency.speedup() : 1 / latency.speedup(), 2), conditions);
}

std::vector<SummaryRow> describeAnswerTime(const AnswerTime& own, const Latency& latency)
{
    const auto both = [&](const auto& figureOf) {
        return latency.floatAnswer
                   ? msg("%1 → %2").with(figureOf(*latency.floatAnswer), figureOf(own))
                   : Message::verbatim(figureOf(own));
    };
    const Message rates =
        both([](const AnswerTime& t) { return formatFixed(t.tokensPerSecond(), 1); });
    const Message waits =
        both([](const AnswerTime& t) { return formatMilliseconds(t.firstToken); });
    const Message conditions = conditionsOf(latency);
    const double ratio = latency.floatAnswer.value_or(own).eachFurtherToken / own.eachFurtherToken;
    return {{msg("Speed"), latency.floatAnswer
                               ? msg("%1 tokens a second, %2× as fast (%3)")
                                     .with(rates, formatFixed(ratio, 2), conditions)
                               : msg("%1 tokens a second (%2)").with(rates, conditions)},
            {msg("First token"),
             own.promptTokens > 1
                 ? msg("%1 ms, after a prompt of %2 tokens").with(waits, own.promptTokens)
                 : msg("%1 ms").with(waits)}};
}

Message describeControl(const Latency& latency)
{
    const double rate = latency.controlRate.value_or(1);
    return (latency.keepsControlRate() ? msg("keeps to %1 Hz: of %2 ms, the median call takes %3 "
                                             "and the worst of %4 takes %5")
                                       : msg("misses %1 Hz: of %2 ms, the median call takes %3 and "
                                             "the worst of %4 takes %5"))
        .with(formatSignificant(rate, 6), formatMilliseconds(1000 / rate),
              formatMilliseconds(latency.milliseconds), latency.calls,
              formatMilliseconds(latency.worstMilliseconds));
}

} // namespace

SummaryRow summarize(const std::vector<LayerOutcome>& layers)
{
    Message text;
    const auto add = [&](const Message& part) {
        text = text.empty() ? part : msg("%1, %2").with(text, part);
    };
    for (const auto& [name, scheme] : schemes()) {
        if (const auto count = std::ranges::count(layers, scheme, &LayerOutcome::scheme);
            count > 0 && scheme != Scheme::None) {
            add(msg("%1 in %2").with(count, describe(scheme)));
        }
    }
    const auto folded = std::ranges::count(layers, Treatment::Folded, &LayerOutcome::treatment);
    if (folded > 0) {
        add(msg("%1 folded").with(folded));
    }
    add(msg("%1 in float")
            .with(std::ranges::count(layers, Scheme::None, &LayerOutcome::scheme) - folded));
    return {msg("Layers"), text};
}

Message remarksOn(const LayerOutcome& layer)
{
    if (layer.reason.empty() || layer.pruning.empty()) {
        return layer.reason.empty() ? layer.pruning : layer.reason;
    }
    return msg("%1; %2").with(layer.reason, layer.pruning);
}

Message describeOutcome(const LayerOutcome& layer)
{
    Message treatment = describe(layer.treatment, layer.scheme);
    const Message remarks = remarksOn(layer);
    if (remarks.empty()) {
        return treatment;
    }
    if (layer.raised) {
        return msg("raised to %1: %2").with(treatment, remarks);
    }
    // A folded layer's reason names the treatment itself.
    return layer.treatment == Treatment::Folded ? remarks : msg("%1: %2").with(treatment, remarks);
}

Figure formatPoints(double share)
{
    return {std::format("{:+.2f}", share * 100)};
}

Figure formatMilliseconds(double milliseconds)
{
    return formatFixed(milliseconds, milliseconds < 1 ? 3 : (milliseconds < 10 ? 2 : 1));
}

Estimate inPercent(const Estimate& share)
{
    return {100 * share.value, 100 * share.low, 100 * share.high};
}

Figure formatPercent(double share)
{
    return {formatFixed(share * 100, 2) + "%"};
}

Message describeAnswer(const AnswerTime& time, int64_t tokens)
{
    const Figure first = formatMilliseconds(time.firstToken);
    return time.furtherTokens == 0
               ? msg("First token after %1 ms").with(first)
               : msg("%1 tokens at %2 a second, the first after %3 ms")
                     .with(tokens, formatFixed(time.tokensPerSecond(), 1), first);
}

Message describeMeasuring(int64_t samples, const std::string& runtime, bool simulated)
{
    return (simulated
                ? msg("on %1 samples, simulated in %2", "on %1 sample, simulated in %2", samples)
                : msg("on %1 samples, with %2", "on %1 sample, with %2", samples))
        .with(samples, runtime);
}

SummaryRow summarize(const Verification& verification)
{
    return {verification.holds() ? msg("File") : msg("Mismatch"),
            verification.holds()
                ? msg("computes what was simulated: %1").with(verification.summary())
                : verification.summary()};
}

SummaryRow summarize(const std::optional<Verdict>& verdict)
{
    if (verdict && !verdict->loss && verdict->samples > 0) {
        return {msg("Accuracy is unchecked"),
                msg("Only a metric of your own can judge a signal of varying length.")};
    }
    if (!verdict || !verdict->loss) {
        return {msg("Accuracy is unchecked"),
                verdict ? msg("There were no samples to judge it on. Give some to find out.")
                        : msg("The bundle was written without a verdict. Compare it to find out.")};
    }
    const Message measured =
        msg("%1, on %2 held-out samples", "%1, on %2 held-out sample", verdict->samples)
            .with(verdict->loss->text(), verdict->samples);
    if (!verdict->budget) {
        return {msg("No budget was set"), msg("%1.").with(measured)};
    }
    return {verdict->kind == Verdict::Kind::Kept ? msg("Accuracy is kept")
                                                 : msg("Accuracy is lost"),
            msg("%1; the budget is %2.").with(measured, formatSignificant(*verdict->budget))};
}

SummaryRow verdictRow(const std::optional<Verdict>& verdict)
{
    const auto [headline, figures] = summarize(verdict);
    return {msg("Verdict"), msg("%1. %2").with(headline, figures)};
}

std::vector<SummaryRow> summarize(const std::optional<Latency>& measured,
                                  const Message& whyNoLatency)
{
    if (!measured) {
        return {{msg("Speed"), msg("not measured: %1").with(whyNoLatency)}};
    }
    std::vector<SummaryRow> rows{{msg("Speed"), describeSpeed(*measured)}};
    if (measured->answer) {
        rows = describeAnswerTime(*measured->answer, *measured);
    }
    if (measured->controlRate) {
        rows.push_back({msg("Control"), describeControl(*measured)});
    }
    return rows;
}

Figure formatScore(const Metric* metric, double value)
{
    if (metric->scale != 1) {
        return formatFixed(value * metric->scale, 2);
    }
    if (metric->isShare && !metric->decimals) {
        return formatPercent(value);
    }
    return metric->decimals ? formatFixed(value, *metric->decimals) : formatSignificant(value, 4);
}

std::vector<SummaryRow> summarize(const Scores& scores)
{
    std::vector<SummaryRow> rows;
    for (const auto& [metric, estimate] : scores) {
        const Message wording = metric->withoutInterval.empty() ? msg("%1 (95% interval %2 to %3)")
                                                                : metric->withoutInterval;
        rows.push_back({metric->title, wording.with(formatScore(metric, estimate.value),
                                                    formatScore(metric, estimate.low),
                                                    formatScore(metric, estimate.high))});
    }
    return rows;
}

std::vector<SummaryRow> summarize(const Quality& quality)
{
    std::vector<SummaryRow> rows;
    for (size_t i = 0; quality.change && i < quality.scores.size(); ++i) {
        const auto& [metric, estimate] = quality.scores[i];
        const Message wording =
            i > 0 ? msg("%1 → %2")
                  : (metric->isShare ? msg("%1 → %2, %3 points (95% interval %4 to %5)")
                                     : msg("%1 → %2, %3% (95% interval %4 to %5)"));
        rows.push_back(
            {metric->title,
             wording.with(formatScore(metric, quality.referenceScores.at(i).estimate.value),
                          formatScore(metric, estimate.value), formatPoints(quality.change->value),
                          formatPoints(quality.change->low), formatPoints(quality.change->high))});
    }
    for (const auto& [metric, estimate] : quality.agreements) {
        rows.push_back(
            {metric->title, metric->asAgreement.with(formatScore(metric, estimate.value))});
    }
    rows.push_back({msg("SQNR"), msg("%1 dB").with(formatFixed(quality.sqnr.value, 1))});
    if (!quality.actions.empty()) {
        std::ranges::copy(summarize(quality.actions, true), std::back_inserter(rows));
    } else if (quality.outputs.size() > 1 || quality.agreements.empty()) {
        for (const OutputError& output : quality.outputs) {
            rows.push_back(
                {msg("Error"),
                 msg("%1: mean %2, largest %3, SQNR %4 dB")
                     .with(output.name, formatSignificant(output.meanAbsError),
                           formatSignificant(output.maxAbsError), formatFixed(output.sqnr, 1))});
        }
    }
    return rows;
}

Message describeOnDevice(const Verification& verification)
{
    return msg("SQNR %1 dB on %2, and %3 dB on this machine")
        .with(formatFixed(verification.actualSqnr, 1), verification.runtime,
              formatFixed(verification.simulatedSqnr, 1));
}

std::vector<SummaryRow> summarize(const Report& report)
{
    const double ratio =
        static_cast<double>(report.sizeBytes) / static_cast<double>(report.floatSizeBytes);
    std::vector<SummaryRow> rows{
        verdictRow(report.verdict),
        {msg("Size"), msg("%1 → %2, %3 of float")
                          .with(formatBytes(report.floatSizeBytes), formatBytes(report.sizeBytes),
                                formatFixed(ratio, 3))}};
    if (const double share = static_cast<double>(report.sizeBytes) /
                             static_cast<double>(std::max<int64_t>(report.downloadSizeBytes, 1));
        report.downloadSizeBytes > 0 && std::abs(share / ratio - 1) > otherThanFloat) {
        rows.push_back({msg("Download"),
                        msg("%1, of which the new size is %2")
                            .with(formatBytes(report.downloadSizeBytes), formatFixed(share, 3))});
    }
    std::ranges::copy(summarize(report.latency, report.whyNoLatency), std::back_inserter(rows));
    if (const std::optional<Evaluation>& evaluation = report.evaluation) {
        std::ranges::copy(summarize(evaluation->quality), std::back_inserter(rows));
        rows.push_back(
            {msg("Measured"), describeMeasuring(evaluation->quality.samples, evaluation->runtime,
                                                evaluation->simulated)});
    }
    rows.push_back(summarize(report.layers));
    if (!report.raised.empty()) {
        std::vector<std::string> paths;
        std::ranges::transform(report.raised, std::back_inserter(paths), &RaisedLayer::path);
        rows.push_back({msg("Raised"), Message::verbatim(joinSome(paths, 3))});
    }
    if (const std::optional<Delegation>& found = report.delegation) {
        rows.push_back({msg("Delegated"),
                        msg("%1 of %2 operators run on XNNPACK, in %3 pieces",
                            "%1 of %2 operators run on XNNPACK, in %3 piece", found->partitions)
                            .with(found->delegated, found->total(), found->partitions)});
    }
    if (!report.oldestRuntime.empty()) {
        rows.push_back({msg("Needs"), msg("%1 or newer").with(report.oldestRuntime)});
    }
    rows.push_back(summarize(report.verification));
    if (report.deviceVerification) {
        rows.push_back({msg("Device"), describeOnDevice(*report.deviceVerification)});
    }
    return rows;
}

std::vector<Message> shortcomingsOf(const Report& report, const std::vector<std::string>& costliest)
{
    std::vector<Message> warnings;
    const Verification onDevice = report.deviceVerification.value_or(Verification());
    if (const Message caveat = report.backend->caveat(onDevice.holds() ? onDevice.runtime : "");
        !caveat.empty()) {
        warnings.push_back(caveat);
    }
    if (!onDevice.holds()) {
        warnings.push_back(
            msg("The file computes otherwise on the device: %1.").with(describeOnDevice(onDevice)));
    }
    const bool compresses =
        std::ranges::count(report.layers, Treatment::Compressed, &LayerOutcome::treatment) > 0;
    if (compresses && report.sizeBytes >= report.floatSizeBytes) {
        warnings.push_back(
            msg("The file is no smaller than the float model: its scales and extra nodes "
                "outweigh what is saved on so few weights."));
    }
    const bool isOfDevice = report.latency && !report.latency->device.empty();
    if (isOfDevice && report.latency->speedup() < noticeablySlower) {
        warnings.push_back(msg("The file is slower than the float model on the device."));
    } else if (report.latency && report.latency->speedup() < noticeablySlower) {
        warnings.push_back(costliest.empty()
                               ? msg("The file is slower than the float model on this machine.")
                               : msg("The file is slower than the float model on this machine. Its "
                                     "time goes to: %1.")
                                     .with(join(costliest)));
    }
    if (report.latency && !report.latency->keepsControlRate()) {
        warnings.push_back(
            (isOfDevice ? msg("On the device the file %1.") : msg("On this machine the file %1."))
                .with(describeControl(*report.latency)));
    }
    if (report.delegation && !report.delegation->slowLayers().empty()) {
        warnings.push_back(msg("XNNPACK did not take these, so they run on slow kernels: %1.")
                               .with(join(report.delegation->slowLayers())));
    }
    const std::optional<Loss> loss = report.verdict.value_or(Verdict()).loss;
    if (loss && !report.verdict->budget && loss->amount.value > fixedMaxDrop) {
        warnings.push_back(
            msg("The model is far worse than the float one: %1.").with(loss->text()));
    } else if (!loss && report.verification.actualSqnr < poorSqnr) {
        warnings.push_back(
            msg("The outputs are far from the float model's (SQNR %1 dB). Give samples "
                "to find out what that costs.")
                .with(formatFixed(report.verification.actualSqnr, 1)));
    }
    return warnings;
}

std::string formatRows(const std::vector<SummaryRow>& rows)
{
    std::string text;
    for (const auto& [title, value] : rows) {
        text += std::format("{:<10} {}\n", title.text(), value.text());
    }
    return text;
}

std::string readableReport(const Report& report)
{
    std::string text = report.source + "\n\n" + formatRows(summarize(report)) + "\n";
    for (const Notice& notice : report.notices) {
        text += (notice.level == Notice::Level::Warning ? "Warning: " : "Note: ") +
                notice.text.text() + "\n\n";
    }
    if (report.evaluation) {
        text += actionTables(report.evaluation->quality.actions);
    }
    for (const LayerOutcome& layer : report.layers) {
        text += trimmed(std::format("{:<44} {:<20} {:<13} {}", displayPath(layer.modulePath),
                                    layer.op, describe(layer.treatment, layer.scheme).text(),
                                    remarksOn(layer).text())) +
                "\n";
    }
    return text;
}

} // namespace bitpress
