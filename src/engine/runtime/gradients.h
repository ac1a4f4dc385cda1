#pragma once

#include "engine/core/job.h"
#include "engine/graph/model.h"

#include <memory>

namespace bitpress {

class Program;

/// Rewrites the graph for autograd: values that are later written in place are cloned, since the
/// backward pass needs the originals. `aten.copy` has no derivative, so it becomes `copy_`.
Model differentiable(Model model);

/// Runs a float graph forwards and backwards, for gradients with respect to its activations.
class GradientTracer {
public:
    /// Small, since every activation of a batch is kept for the backward pass.
    static constexpr int64_t largestBatch = 4;

    /// Returns the gradient of the loss with respect to each output, which seeds the backward pass.
    /// Entries for outputs that are not floating-point are ignored.
    using Probe = std::function<std::vector<Tensor>(const std::vector<Tensor>& outputs)>;

    /// Contiguous tensors by value name. Values that do not affect the outputs have no gradient.
    struct Trace {
        std::map<std::string, Tensor> values;
        std::map<std::string, Tensor> gradients;
    };

    /// Traces record the values in both sets, and the gradients of those in `differentiated`.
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
