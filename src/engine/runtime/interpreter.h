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
    /// See fast_convolutions.h, fast_products.h and packed_layers.h. Results differ by rounding,
    /// watched feature
    /// maps may be channels-last, and dequantized values may never be materialized. A large
    /// model's weights are paged; see weight_pager.h.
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

    Decoder* decoder() override;
    void parkThreads(const Job& job) override;
    std::string runtimeName() const override;
    bool simulates() const override { return m_quantized; }

private:
    std::unique_ptr<const Program> m_program;
    Kernels m_kernels;
    /// A generating model, which is cut into steps when they are first needed.
    std::optional<Model> m_generating;
    std::unique_ptr<Decoder> m_decoder;
    size_t m_mutationCount = 0;
    bool m_random = false;
    bool m_quantized = false;
};

/// Runs graphs that were cut from a generating model; see step_graphs.h.
std::unique_ptr<Decoder> interpretSteps(const Model& step, const std::optional<Model>& encoder,
                                        Kernels kernels = Kernels::AsPyTorch);

} // namespace bitpress
