#include "engine/runtime/python_session.h"

#include "engine/formats/numpy.h"
#include "engine/runtime/compute.h"

#include <algorithm>

namespace bitpress {

PythonSession::PythonSession(std::shared_ptr<Bridge> bridge, const std::string& command,
                             const fs::path& file, const std::vector<Tensor>& example,
                             const Job& job)
    : m_bridge(std::move(bridge)), m_file(fs::absolute(file).string())
{
    Json arguments = example.empty() ? Json{{"model", m_file}} : request(example);
    arguments["threads"] = threadCount();
    m_facts = m_bridge->call(command, arguments, job);
}

Json PythonSession::request(const std::vector<Tensor>& inputs)
{
    const fs::path path = m_exchange.path() / "inputs.npz";
    if (!std::ranges::equal(inputs, m_sentInputs, {}, &Tensor::identity, &Tensor::identity)) {
        std::map<std::string, Tensor> arrays;
        for (const Tensor& input : inputs) {
            arrays.emplace(std::to_string(arrays.size()), input);
        }
        writeNpz(path, arrays, ZipUse::Temporary);
        m_sentInputs = inputs;
    }
    return {{"model", m_file}, {"inputs", path.string()}};
}

std::vector<Tensor> PythonSession::run(const std::vector<Tensor>& inputs, const Job& job)
{
    const fs::path path = m_exchange.path() / "outputs.npz";
    Json arguments = request(inputs);
    arguments["outputs"] = path.string();
    m_bridge->call("run_session", arguments, job);

    const NpzFile file(path);
    std::vector<Tensor> outputs;
    outputs.reserve(file.names().size());
    for (size_t i = 0; i < file.names().size(); ++i) {
        outputs.push_back(file.read(std::to_string(i)).clone()); // the next run rewrites the file
    }
    return outputs;
}

double PythonSession::time(const std::vector<Tensor>& inputs, const Job& job)
{
    return m_bridge->call("time_session", request(inputs), job);
}

void PythonSession::parkThreads(const Job& job)
{
    m_bridge->call("rest_threads", Json::object(), job);
}

} // namespace bitpress
