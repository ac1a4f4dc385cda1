#include "engine/runtime/onnx_on_device.h"

#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_references.h"
#include "engine/python/device.h"
#include "engine/runtime/python_session.h"
#include "engine/runtime/repeatable_noise.h"
#include "engine/runtime/state.h"

namespace bitpress {
namespace {

/// The device gives the model's next state after its outputs.
class StatefulSession : public PythonSession {
public:
    StatefulSession(std::shared_ptr<Bridge> bridge, const Loading& loading, Signature signature,
                    const Job& job)
        : PythonSession(std::move(bridge), loading, job), m_signature(std::move(signature))
    {
    }

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override
    {
        std::vector<Tensor> outputs;
        std::vector<Tensor> state;
        for (std::vector<Tensor>& call : callsIn(inputs, m_signature.inputsAndNoise().size())) {
            call.insert(call.end(), state.begin(), state.end());
            outputs = PythonSession::run(call, job);
            state.assign(outputs.begin() + std::ssize(m_signature.outputs), outputs.end());
        }
        outputs.resize(m_signature.outputs.size());
        return outputs;
    }

private:
    Signature m_signature;
};

} // namespace

std::unique_ptr<Runner> onnxOnDevice(std::shared_ptr<Bridge> bridge, const fs::path& file,
                                     const Signature& signature, const Job& job)
{
    std::vector<std::string> feeds;
    std::ranges::transform(signature.inputsAndNoise(), std::back_inserter(feeds), &InputPort::name);
    std::vector<std::string> fetches = signature.outputs;
    for (const std::string& state : signature.state) {
        feeds.push_back(state);
        fetches.push_back(nextValueOf(state));
    }
    PythonSession::Loading loading{.command = "load_onnx",
                                   .file = file,
                                   .settings = {{"provider", bridge->device()->provider},
                                                {"feeds", feeds},
                                                {"fetches", fetches}},
                                   .companions = containedDataOf(file)};
    const ScratchFolder scratch;
    if (const std::optional<onnx::ModelProto> twin = withRepeatableNoise(file)) {
        loading.standIn = scratch.path() / file.filename();
        writeFile(loading.standIn, twin->SerializeAsString());
    }
    return std::make_unique<StatefulSession>(std::move(bridge), loading, signature, job);
}

} // namespace bitpress
