#pragma once

#include "engine/core/job.h"
#include "engine/graph/model.h"

#include <memory>

namespace bitpress {

class Program;

/// Runs a float graph forwards and backwards, for gradients with respect to its activations.
class GradientTracer {
public:
    /// Every activation of a batch is kept for the backward pass.
    static constexpr int64_t largestBatch = 4;

    /// Gives, for the floating-point outputs, the weight of each element in the sum that is
    /// differentiated; other entries are ignored.
    using Probe = std::function<std::vector<Tensor>(const std::vector<Tensor>& outputs)>;

    /// By graph value; all contiguous. A value that the outputs do not depend on has no gradient.
    struct Trace {
        std::map<std::string, Tensor> values;
        std::map<std::string, Tensor> gradients;
    };

    /// Traces hold the values that are `kept` and those that are `differentiated`.
    GradientTracer(const Model& given, std::set<std::string> kept,
                   std::set<std::string> differentiated);
    ~GradientTracer();
    GradientTracer(const GradientTracer&) = delete;
    GradientTracer& operator=(const GradientTracer&) = delete;

    Trace trace(const std::vector<Tensor>& inputs, const Probe& probe, const Job& job) const;

private:
    std::unique_ptr<const Program> m_program;
    size_t m_mutationCount;
    std::set<std::string> m_kept;
    std::set<std::string> m_differentiated;
};

} // namespace bitpress
