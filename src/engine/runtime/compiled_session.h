#pragma once

#include "engine/core/files.h"
#include "engine/python/bridge.h"
#include "engine/runtime/runner.h"

#include <memory>

namespace bitpress {

/// A .pt2 file under torch.compile with freezing, in the bridge. That is the only way in which its
/// quantize and dequantize nodes become integer kernels. Each new input shape compiles again.
class CompiledSession : public Runner {
public:
    /// Compiles for inputs shaped as `example`, which takes from seconds to minutes.
    /// Sessions may share a bridge, to pay for Python's start only once.
    CompiledSession(std::shared_ptr<Bridge> bridge, const fs::path& file,
                    const std::vector<Tensor>& example, const Job& job);

    /// The int8 convolutions and matrix products that the compiled code calls.
    int64_t integerKernels() const { return m_integerKernels; }

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override;
    /// Timed inside Python, without the exchange of tensors.
    double time(const std::vector<Tensor>& inputs, const Job& job) override;
    std::string runtimeName() const override { return m_runtimeName; }

private:
    Json request(const std::vector<Tensor>& inputs);

    std::shared_ptr<Bridge> m_bridge;
    ScratchFolder m_exchange;
    std::vector<Tensor> m_sentInputs;
    std::string m_file;
    std::string m_runtimeName;
    int64_t m_integerKernels = 0;
};

} // namespace bitpress
