#pragma once

#include "engine/core/job.h"
#include "engine/graph/model.h"

#include <memory>

namespace bitpress {

/// Runs a graph on many batches layer by layer, pausing each batch until it is advanced.
class Stepper {
public:
    explicit Stepper(const Model& given);
    ~Stepper();
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    /// By layer id, the peak bytes that a batch like `inputs` holds while it is paused at that
    /// layer or a later one.
    std::map<std::string, int64_t> peakBytes(const std::vector<Tensor>& inputs,
                                             const Job& job) const;
    /// Adds a batch; they are numbered from 0.
    void start(const std::vector<Tensor>& inputs);
    /// Advances a batch to `layer`, which it must not have passed, and returns the layer's input.
    Tensor inputOf(size_t batch, const Node& layer, const Job& job);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace bitpress
