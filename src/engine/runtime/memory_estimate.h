#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// What running a graph takes, from the shapes that it records.
class MemoryEstimate {
public:
    explicit MemoryEstimate(const Model& model);

    /// Tied ones once.
    int64_t weightBytes() const { return m_weightBytes; }
    /// The most that the values alive at one time take, without weights and kernels' workspaces.
    /// The shapes are those of the caller's tensors, in order.
    double activationBytes(const std::vector<Shape>& inputs) const;

private:
    struct Value {
        TensorInfo info;
        size_t firstNode = 0;
        size_t lastNode = 0;
    };

    /// The caller's tensors come first. A view is not listed, but prolongs what it views.
    std::vector<Value> m_values;
    size_t m_inputCount = 0;
    size_t m_nodeCount = 0;
    int64_t m_weightBytes = 0;
};

} // namespace bitpress
