#include "engine/runtime/compiled_session.h"

#include "engine/formats/numpy.h"
#include "engine/runtime/compute.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress {

CompiledSession::CompiledSession(std::shared_ptr<Bridge> bridge, const fs::path& file,
                                 const std::vector<Tensor>& example, const Job& job)
    : m_bridge(std::move(bridge)), m_file(fs::absolute(file).string())
{
    Json arguments = request(example);
    arguments["threads"] = threadCount();
    const Json result = m_bridge->call("compile", arguments, job);
    m_runtimeName = "torch.compile " + result.at("torch_version").get<std::string>();
    m_integerKernels = result.at("integer_kernels");
}

Json CompiledSession::request(const std::vector<Tensor>& inputs)
{
    const fs::path path = m_exchange.path() / "inputs.npz";
    if (!std::ranges::equal(inputs, m_sentInputs, {}, &Tensor::identity, &Tensor::identity)) {
        std::map<std::string, Tensor> arrays;
        for (const Tensor& input : inputs) {
            arrays.emplace(std::to_string(arrays.size()), input);
        }
        writeNpz(path, arrays, ZipUse::Passing);
        m_sentInputs = inputs;
    }
    return {{"model", m_file}, {"inputs", path.string()}};
}

std::vector<Tensor> CompiledSession::run(const std::vector<Tensor>& inputs, const Job& job)
{
    const fs::path path = m_exchange.path() / "outputs.npz";
    Json arguments = request(inputs);
    arguments["outputs"] = path.string();
    m_bridge->call("run_compiled", arguments, job);

    const NpzFile file(path);
    std::vector<Tensor> outputs;
    outputs.reserve(file.names().size());
    for (size_t i = 0; i < file.names().size(); ++i) {
        outputs.push_back(file.read(std::to_string(i)).clone()); // the next run rewrites the file
    }
    return outputs;
}

double CompiledSession::time(const std::vector<Tensor>& inputs, const Job& job)
{
    return m_bridge->call("time_compiled", request(inputs), job);
}

} // namespace bitpress
