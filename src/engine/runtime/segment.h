#pragma once

// Runs parts of a graph with autograd. Like aten.h, only for files that work with LibTorch.

#include "engine/core/job.h"
#include "engine/graph/model.h"

#include <ATen/core/ivalue.h>

#include <memory>

namespace bitpress {

class Program;

/// (self, range, seed) rounds to the 8-bit grid that covers range, [low, high], with straight-
/// through gradients for both. An empty range passes `self` on. Unless the seed is 0, it chooses
/// half of the values, which are clipped but not rounded.
constexpr const char* fakeQuantize = "learning.fake_quantize.default";

/// The values that are live between two nodes, by name.
using Frame = std::map<std::string, c10::IValue>;

/// Whether products in bfloat16 are faster here than in float32.
bool hasFastBfloat16();

/// Rewrites a model that changes no buffer or input onto fast kernels that have gradients. Value
/// names are kept. With `inBfloat16`, dense layers multiply in that type, which adds errors of
/// about -50 dB.
Model trainable(const Model& model, bool inBfloat16);

/// The frame before the model's first node.
Frame firstFrame(const Model& model, const std::vector<Tensor>& inputs);

/// A run of consecutive nodes, whose weights the caller supplies.
class Segment {
public:
    using WeightSource = std::function<at::Tensor(const std::string& value)>;
    using Watcher = std::function<void(const std::string& value, const c10::IValue&)>;

    /// `first` and `end` are positions in the model's nodes.
    Segment(const Model& model, size_t first, size_t end);

    /// Gives the values that later nodes or the model's outputs need.
    Frame run(const Frame& before, const WeightSource& weightOf, const Job& job,
              const Watcher& watch = {}) const;

    /// The graph names of the weights that it reads.
    const std::vector<std::string>& weights() const { return m_weights; }
    /// The values that it computes and hands on.
    const std::vector<std::string>& results() const { return m_results; }

private:
    std::shared_ptr<const Program> m_program;
    std::vector<std::string> m_inputs;
    std::vector<std::string> m_weights;
    std::vector<std::string> m_results;
    /// Earlier values that are still needed after it.
    std::vector<std::string> m_passed;
};

} // namespace bitpress
