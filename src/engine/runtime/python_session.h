#pragma once

#include "engine/core/files.h"
#include "engine/core/scratch_folder.h"
#include "engine/python/bridge.h"
#include "engine/runtime/runner.h"

#include <nlohmann/json.hpp>

#include <memory>

namespace bitpress {

/// A model file on a runtime that only Python has: torch.compile, ExecuTorch, or torchao's tensors.
class PythonSession : public Runner {
public:
    /// `command` is the bridge command that loads the file. A runtime that compiles does so for the
    /// `example` inputs. Sessions may share a bridge, so that Python starts only once.
    PythonSession(std::shared_ptr<Bridge> bridge, const std::string& command, const fs::path& file,
                  const std::vector<Tensor>& example, const Job& job);

    /// The load command's reply.
    const Json& facts() const { return m_facts; }

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override;
    /// Timed inside Python, without the exchange of tensors.
    double time(const std::vector<Tensor>& inputs, const Job& job) override;
    void parkThreads(const Job& job) override;
    std::string runtimeName() const override { return m_facts.at("runtime"); }

private:
    Json request(const std::vector<Tensor>& inputs);

    std::shared_ptr<Bridge> m_bridge;
    ScratchFolder m_exchange;
    std::vector<Tensor> m_sentInputs;
    std::string m_file;
    Json m_facts;
};

} // namespace bitpress
