#pragma once

#include "engine/graph/signature.h"
#include "engine/runtime/runner.h"

#include <filesystem>
#include <memory>

namespace bitpress {

struct ProfiledOperation {
    std::string name;
    std::string type;
    double microseconds = 0;
};

/// An ONNX file on ONNX Runtime's CPU kernels, optimized as a default session would be. It draws
/// the same noise on every run; see repeatable_noise.h.
class OnnxSession : public Runner {
public:
    enum class Optimization {
        Full,
        /// Leaves the weights in their mapped file, where the runtime would pack a copy.
        WithoutPacking,
        /// Fuses nothing, and so rounds differently.
        Least,
    };

    /// A non-empty `profileFolder` turns profiling on, with its output there; see `profile`.
    explicit OnnxSession(const std::filesystem::path& file,
                         const std::filesystem::path& profileFolder = {},
                         Optimization optimization = Optimization::Full);
    ~OnnxSession() override;

    /// Throws an input error unless the runtime can run the file, on tensors of numbers.
    static void requireLoadable(const std::filesystem::path& file);

    const Signature& signature() const { return m_signature; }

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override;
    std::string runtimeName() const override;
    /// What the file's metadata says it needs, named like `runtimeName`; may be empty.
    std::string oldestRuntime() const;

    /// Ends profiling and returns every operation executed so far, as it was after the runtime's
    /// graph optimizations.
    std::vector<ProfiledOperation> profile();

private:
    /// `inputs` has a tensor for each of the first of `names`.
    std::vector<Tensor> call(const std::vector<std::string>& names,
                             const std::vector<Tensor>& inputs,
                             const std::vector<std::string>& wanted, const Job& job);

    struct Session;
    std::unique_ptr<Session> m_session;
    Signature m_signature;
};

} // namespace bitpress
