#include "engine/runtime/python_session.h"

#include "engine/core/text.h"
#include "engine/formats/numpy.h"
#include "engine/formats/signature_json.h"
#include "engine/python/device.h"
#include "engine/runtime/compute.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr const char* inputsFile = "inputs.npz";
constexpr const char* outputsFile = "outputs.npz";

/// Keeps a batch's transfer from replacing the progress of the stage that runs it.
Job withoutProgress(Job job)
{
    job.onProgress = nullptr;
    return job;
}

} // namespace

PythonSession::PythonSession(std::shared_ptr<Bridge> bridge, const Loading& loading, const Job& job)
    : m_bridge(std::move(bridge)), m_name(placeOf("session"))
{
    const fs::path folder = fs::absolute(loading.file).parent_path();
    std::vector<fs::path> files = loading.companions;
    files.push_back(loading.file);
    std::vector<std::string> places;
    for (const fs::path& file : files) {
        places.push_back(m_bridge->placeOf(fs::absolute(file), folder));
        const bool isReplaced = file == loading.file && !loading.standIn.empty();
        m_bridge->send(isReplaced ? loading.standIn : file, places.back(), job);
    }
    Json arguments =
        loading.example.empty() ? Json{{"session", m_name}} : request(loading.example, job);
    arguments.update(loading.settings);
    arguments["model"] = places.back();
    arguments["threads"] =
        m_bridge->device() != nullptr ? m_bridge->device()->threads : threadCount();
    m_facts = m_bridge->call(loading.command, arguments, job);
    std::ranges::for_each(places, std::bind_front(&Bridge::discard, m_bridge));
}

PythonSession::~PythonSession()
{
    m_bridge->closeLater(m_name);
    m_bridge->discard(placeOf(inputsFile));
    m_bridge->discard(placeOf(outputsFile));
}

std::string PythonSession::placeOf(const char* name) const
{
    return m_bridge->placeOf(m_exchange.path() / name, m_exchange.path());
}

Json PythonSession::request(const std::vector<Tensor>& inputs, const Job& job)
{
    if (!std::ranges::equal(inputs, m_sentInputs, {}, &Tensor::identity, &Tensor::identity)) {
        std::map<std::string, Tensor> arrays;
        for (const Tensor& input : inputs) {
            arrays.emplace(std::to_string(arrays.size()), input);
        }
        writeNpz(m_exchange.path() / inputsFile, arrays, ZipUse::Temporary);
        m_bridge->send(m_exchange.path() / inputsFile, placeOf(inputsFile), withoutProgress(job));
        m_sentInputs = inputs;
    }
    return {{"session", m_name}, {"inputs", placeOf(inputsFile)}};
}

std::vector<Tensor> PythonSession::run(const std::vector<Tensor>& inputs, const Job& job)
{
    Json arguments = request(inputs, job);
    arguments["outputs"] = placeOf(outputsFile);
    m_bridge->call("run_session", arguments, job);
    m_bridge->fetch(placeOf(outputsFile), m_exchange.path() / outputsFile, job);

    const NpzFile file(m_exchange.path() / outputsFile);
    std::vector<Tensor> outputs;
    outputs.reserve(file.names().size());
    for (size_t i = 0; i < file.names().size(); ++i) {
        outputs.push_back(file.read(std::to_string(i)).clone()); // the next run rewrites the file
    }
    return outputs;
}

double PythonSession::time(const std::vector<Tensor>& inputs, const Job& job)
{
    Json arguments = request(inputs, job);
    // A device slows its clock while it waits for the network.
    arguments["warm_up"] = m_bridge->device() != nullptr;
    return m_bridge->call("time_session", arguments, job);
}

void PythonSession::parkThreads(const Job& job)
{
    m_bridge->call("rest_threads", {{"session", m_name}}, job);
}

std::string PythonSession::runtimeName() const
{
    std::vector<std::string> details{m_facts.value("provider", ""), m_bridge->machine()};
    std::erase(details, "");
    const std::string name = m_facts.at("runtime");
    return details.empty() ? name : name + " for " + join(details, " on ");
}

std::string PythonSession::device() const
{
    return m_bridge->device() != nullptr ? m_bridge->device()->name() : "";
}

Deployment deployInPython(std::shared_ptr<Bridge> bridge, const PythonSession::Loading& loading,
                          const Job& job)
{
    auto session = std::make_unique<PythonSession>(std::move(bridge), loading, job);
    const fs::path beside = signatureFileOf(loading.file);
    const Signature signature = signatureFromJson(
        fs::exists(beside) ? readJsonFile(beside) : session->facts().at("signature"),
        beside.string());
    return {std::move(session), signature};
}

} // namespace bitpress
