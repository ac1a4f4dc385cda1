#pragma once

// One row of a report's summary, shared by the window, the terminal and the bundle.

#include "engine/export/report.h"

namespace bitpress {

struct SummaryRow {
    Message title;
    Message value;
};

/// The verdict comes first.
/// For `Report::deviceVerification`.
Message describeOnDevice(const Verification& verification);
std::vector<SummaryRow> summarize(const Report& report);
std::vector<SummaryRow> summarize(const Quality& quality);
std::vector<SummaryRow> summarize(const Scores& scores);
SummaryRow summarize(const std::vector<LayerOutcome>& layers);
SummaryRow summarize(const Verification& verification);
/// The title is a headline such as "Accuracy is kept"; the value gives the figures.
SummaryRow summarize(const std::optional<Verdict>& verdict);
/// The verdict's headline and figures together, under the title "Verdict".
SummaryRow verdictRow(const std::optional<Verdict>& verdict);
/// The reason for the layer's treatment, and its pruning; may be empty.
Message remarksOn(const LayerOutcome& layer);
/// The layer's treatment, followed by `remarksOn(layer)`.
Message describeOutcome(const LayerOutcome& layer);
/// The speed, and whether it keeps to the control rate if there is one.
std::vector<SummaryRow> summarize(const std::optional<Latency>& measured,
                                  const Message& whyNoLatency);
Message describeMeasuring(int64_t samples, const std::string& runtime, bool simulated);

/// Warnings for a file that is no smaller, slower or far less accurate than the float model.
/// `costliest` names the operators that take the most time, if known.
std::vector<Message> shortcomingsOf(const Report& report,
                                    const std::vector<std::string>& costliest);

Estimate inPercent(const Estimate& share);
/// "71.2%" for 0.712.
Figure formatPercent(double share);
/// "+0.46" for 0.0046.
Figure formatPoints(double share);
Figure formatMilliseconds(double milliseconds);
Figure formatScore(const Metric* metric, double value);
/// Formats the rows as two aligned columns, in English.
std::string formatRows(const std::vector<SummaryRow>& rows);
/// The summary, the notices and every layer, in English.
std::string readableReport(const Report& report);

/// "21 tokens at 95.2 a second, the first after 48.0 ms"
Message describeAnswer(const AnswerTime& time, int64_t tokens);

} // namespace bitpress
