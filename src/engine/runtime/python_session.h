#pragma once

#include "engine/core/files.h"
#include "engine/core/scratch_folder.h"
#include "engine/python/bridge.h"
#include "engine/runtime/deployment.h"

#include <nlohmann/json.hpp>

#include <memory>

namespace bitpress {

/// A model file on a runtime that runs in Python, here or on a device.
class PythonSession : public Runner {
public:
    struct Loading {
        /// The bridge command that loads the file.
        std::string command;
        fs::path file;
        /// A runtime that compiles does so for these inputs.
        std::vector<Tensor> example;
        /// The command's further arguments.
        Json settings = Json::object();
        /// Other files that it reads, at any depth in the file's folder.
        std::vector<fs::path> companions;
        /// If set, a device gets this file under the name of `file`.
        fs::path standIn;
    };

    /// Sessions may share a bridge, so that Python starts only once.
    PythonSession(std::shared_ptr<Bridge> bridge, const Loading& loading, const Job& job);
    ~PythonSession() override;

    /// The load command's reply.
    const Json& facts() const { return m_facts; }

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override;
    /// Timed inside Python, without the exchange of tensors.
    double time(const std::vector<Tensor>& inputs, const Job& job) override;
    void parkThreads(const Job& job) override;
    std::string runtimeName() const override;
    int threads() const override { return m_facts.at("threads"); }
    std::string device() const override;
    bool runsApart() const override { return true; }
    bool choosesPrecision() const override { return m_facts.value("chooses_precision", false); }

private:
    std::string placeOf(const char* name) const;
    Json request(const std::vector<Tensor>& inputs, const Job& job);

    std::shared_ptr<Bridge> m_bridge;
    ScratchFolder m_exchange;
    std::vector<Tensor> m_sentInputs;
    /// Unique among the bridge's sessions.
    std::string m_name;
    Json m_facts;
};

/// The signature is the one beside the file, or else the one that the command gives.
Deployment deployInPython(std::shared_ptr<Bridge> bridge, const PythonSession::Loading& loading,
                          const Job& job);

} // namespace bitpress
