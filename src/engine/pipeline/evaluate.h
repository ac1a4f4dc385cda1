#pragma once

#include "engine/checkpoint/importer.h"
#include "engine/export/report.h"
#include "engine/python/device.h"

namespace bitpress {

/// One model's own figures, without a reference.
struct Measurement {
    int64_t sizeBytes = 0;
    int64_t samples = 0;
    Scores scores;
    /// For a policy. With no reference, only the errors against the demonstrations are valid.
    std::vector<ActionQuality> actions;
    std::string runtime;
    bool simulated = false;
    std::optional<Latency> latency;
    Message whyNoLatency;
    /// Set if only the device's figures are missing.
    std::optional<Error> deviceFailure;
};

struct EvaluationRequest {
    OpenOptions opening;
    fs::path samples;
    DataSettings data;
    int64_t batchSize = Recipe().batchSize;
    /// Lets an int8 .pt2 run under torch.compile, which takes a minute or so.
    bool compile = true;
    /// In hertz; the latency is judged against it.
    std::optional<double> controlRate;
    /// Where files are timed. If it takes samples, they are also scored there.
    std::optional<Device> device;
};

/// `source` is a model, an ONNX file or a bundle.
Measurement evaluate(const std::string& source, const EvaluationRequest& request,
                     const Job& job = {});

} // namespace bitpress
