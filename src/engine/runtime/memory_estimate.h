#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Estimates the memory needed to run a graph, from the shapes that it records.
class MemoryEstimate {
public:
    explicit MemoryEstimate(const Model& model);

    /// Counts tied weights once.
    int64_t weightBytes() const { return m_weightBytes; }
    /// The peak bytes of live activations, excluding weights and kernels' workspaces. `inputs` are
    /// the shapes of the model's input tensors, in order.
    double activationBytes(const std::vector<Shape>& inputs) const;

private:
    struct Value {
        TensorInfo info;
        size_t firstNode = 0;
        size_t lastNode = 0;
    };

    /// Graph inputs come first. A view has no entry, but extends the lifetime of its base.
    std::vector<Value> m_values;
    size_t m_inputCount = 0;
    size_t m_nodeCount = 0;
    int64_t m_weightBytes = 0;
};

} // namespace bitpress
