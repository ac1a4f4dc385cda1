#pragma once

#include "engine/core/job.h"
#include "engine/core/tensor.h"

#include <string>
#include <vector>

namespace bitpress {

class Decoder;

/// A model on some runtime. Tensors go in and out flat, in the order of its Signature.
class Runner {
public:
    Runner() = default;
    virtual ~Runner() = default;
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    /// Every run starts from the model's stored state. The inputs may be followed by a history of
    /// earlier calls, which are then run first; see `callsIn`.
    virtual std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) = 0;
    /// The milliseconds that one run takes.
    virtual double time(const std::vector<Tensor>& inputs, const Job& job);

    /// Null unless the model generates with a cache. It lives as long as the runner.
    virtual Decoder* decoder() { return nullptr; }

    /// Puts spinning worker threads to sleep, so that they free their cores.
    virtual void parkThreads(const Job& /*job*/) {}

    /// With its version: "ONNX Runtime 1.26.0".
    virtual std::string runtimeName() const = 0;
    virtual int threads() const;
    /// The `Device::name` of the machine that it runs on; empty for this one.
    virtual std::string device() const { return {}; }
    /// Whether tensors travel to another process, which only `time` does not count.
    virtual bool runsApart() const { return false; }
    /// Whether the runtime itself decides how finely it rounds activations, by its build and the
    /// batch. The simulation then has the coarsest choice, but for float16.
    virtual bool choosesPrecision() const { return false; }
    /// Whether int8 arithmetic is imitated in float rather than run on integer kernels.
    virtual bool simulates() const { return false; }
};

struct TimedCall {
    Runner& runner;
    const std::vector<Tensor>& inputs;
};

/// A generating model's time for one answer, in milliseconds.
struct AnswerTime {
    double firstToken = 0;
    double eachFurtherToken = 0;
    int64_t promptTokens = 0;
    int64_t furtherTokens = 0;

    double total() const
    {
        return firstToken + (eachFurtherToken * static_cast<double>(furtherTokens));
    }

    double tokensPerSecond() const { return 1000 / eachFurtherToken; }
};

/// Latency statistics, in milliseconds.
struct Timing {
    double median = 0;
    double worst = 0;
    double percentile95 = 0;
    /// Each call's latency, in call order.
    std::vector<double> calls;
    /// The medians of a generating model, whose call is a whole answer.
    std::optional<AnswerTime> answer;
};

/// Times the calls interleaved, so that machine load affects all alike. `forWorstCase` adds rounds.
std::vector<Timing> measureLatency(const std::vector<TimedCall>& calls, bool forWorstCase,
                                   const Job& job);
/// Like `measureLatency` with fewer rounds: enough to tell which call is faster.
std::vector<Timing> estimateLatency(const std::vector<TimedCall>& calls, const Job& job);

} // namespace bitpress
