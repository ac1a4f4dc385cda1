#pragma once

#include "engine/core/job.h"
#include "engine/graph/model.h"

#include <memory>

namespace bitpress {

/// Runs a graph on many batches, each only as far as it is asked to.
class Stepper {
public:
    explicit Stepper(const Model& given);
    ~Stepper();
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    /// The most that one batch like this will hold while it waits.
    int64_t peakBytes(const std::vector<Tensor>& inputs, const Job& job) const;
    /// Adds a batch; they are numbered from 0.
    void start(const std::vector<Tensor>& inputs);
    /// Takes a batch up to a layer that it has not passed, and gives that layer's input.
    Tensor inputOf(size_t batch, const Node& layer, const Job& job);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace bitpress
