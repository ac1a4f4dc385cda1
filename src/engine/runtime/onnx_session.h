#pragma once

#include "engine/graph/signature.h"
#include "engine/runtime/runner.h"

#include <filesystem>
#include <memory>

namespace bitpress {

/// An ONNX file on ONNX Runtime's CPU kernels, optimized as a default session would be.
class OnnxSession : public Runner {
public:
    /// With `optimizedCopy`, also saves the graph that really runs there.
    explicit OnnxSession(const std::filesystem::path& file,
                         const std::filesystem::path& optimizedCopy = {});
    ~OnnxSession() override;

    const Signature& signature() const { return m_signature; }

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override;
    std::string runtimeName() const override;

private:
    struct Session;
    std::unique_ptr<Session> m_session;
    Signature m_signature;
};

} // namespace bitpress
