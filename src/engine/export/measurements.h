#pragma once

// What is measured on a written file, and its JSON in a report.

#include "engine/export/verification.h"
#include "engine/metrics/verdict.h"
#include "engine/plan/backend.h"

namespace bitpress {

/// Median milliseconds for one call.
struct Latency {
    double milliseconds = 0;
    /// The float model's latency, on the same runtime and in the same run.
    std::optional<double> floatMilliseconds;
    std::string runtime;
    int threads = 0;
    int64_t batchSize = 0;
    /// The slowest of the `calls` timed calls.
    double worstMilliseconds = 0;
    int64_t calls = 0;
    /// In hertz, if the user has stated one.
    std::optional<double> controlRate;
    double percentile95Milliseconds = 0;
    /// For a generating model, whose call is a whole answer.
    std::optional<AnswerTime> answer;
    std::optional<AnswerTime> floatAnswer;
    /// The `Device::name` of the machine that was timed; empty for this one.
    std::string device;

    void setFloat(const Timing& timing);
    static Latency of(const Timing& timing, const Runner& runner, int64_t batchSize,
                      std::optional<double> controlRate);
    bool keepsControlRate() const { return worstMilliseconds * controlRate.value_or(0) <= 1000; }
    double speedup() const { return floatMilliseconds.value_or(milliseconds) / milliseconds; }
};

struct Evaluation {
    Quality quality;
    std::string runtime;
    /// Whether int8 was imitated in float rather than run on integer kernels.
    bool simulated = false;
};

Json toJson(const Scores& scores);
Json toJson(const Evaluation& evaluation);
Json toJson(const Latency& latency);
Json latencyJson(const std::optional<Latency>& latency, const Message& whyNone);
Json toJson(const Verification& verification);
Json toJson(const Verdict& verdict);

// These throw a `Json::exception` or `std::out_of_range` for a missing or wrong value.
/// A count, bounded so that sums of counts cannot overflow.
int64_t countIn(const Json& json);
Evaluation readEvaluation(const Json& json);
Latency readLatency(const Json& json);
Verification readVerification(const Json& json);
Verdict readVerdict(const Json& json, const Message& where);

} // namespace bitpress
