#pragma once

#include "engine/graph/model.h"
#include "engine/runtime/runner.h"

#include <functional>
#include <memory>

namespace bitpress {

class Program;

enum class Kernels {
    /// The kernels that PyTorch itself would run, with bit-identical results and the same speed.
    AsPyTorch,
    /// See fast_convolutions.h and packed_layers.h. Results differ by rounding, watched feature
    /// maps may be channels-last, and dequantized values may never be materialized.
    Fastest,
};

/// Runs a graph through LibTorch's dispatcher. Neither the model nor the inputs are changed, and
/// a graph that draws noise draws the same noise on every run.
class Interpreter : public Runner {
public:
    /// Sees each input and result as soon as it exists. A later in-place operator may change the
    /// tensor, so it must be cloned if it is kept.
    using Watcher = std::function<void(const std::string& value, const Tensor& tensor)>;

    explicit Interpreter(const Model& given, Kernels kernels = Kernels::AsPyTorch);
    ~Interpreter() override;

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override;
    std::vector<Tensor> runWatched(const std::vector<Tensor>& inputs, const Job& job,
                                   const Watcher& watch);

    void parkThreads(const Job& job) override;
    std::string runtimeName() const override;
    bool simulates() const override { return m_quantized; }

private:
    std::unique_ptr<const Program> m_program;
    size_t m_mutationCount = 0;
    bool m_random = false;
    bool m_quantized = false;
};

} // namespace bitpress
