#pragma once

#include "engine/pipeline/evaluate.h"

namespace bitpress {

struct ComparedModel {
    std::string name;
    int64_t sizeBytes = 0;
    /// Against the first model, which is compared with itself.
    Evaluation evaluation;
    std::optional<Latency> latency;
    Message whyNoLatency;
};

/// Runs every model on the same samples, each through its own preprocessing, and times them in
/// turns. An architecture in the request applies to those that are bare weights.
std::vector<ComparedModel> compare(const std::vector<std::string>& sources,
                                   const EvaluationRequest& request, const Job& job = {});

} // namespace bitpress
