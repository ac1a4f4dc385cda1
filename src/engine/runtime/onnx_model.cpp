#include "engine/runtime/onnx_model.h"

#include "engine/core/scratch_folder.h"
#include "engine/formats/containment.h"
#include "engine/formats/onnx_file.h"
#include "engine/graph/cache.h"
#include "engine/runtime/decoder.h"
#include "engine/runtime/onnx_on_device.h"

#include <algorithm>

namespace bitpress {
namespace {

Deployment deployParts(const fs::path& file,
                       const std::function<Decoder::Part(const fs::path&)>& partOf)
{
    Decoder::Part main = partOf(file);
    const std::vector<InputPort>& inputs = main.signature.inputs;
    if (!main.signature.inputNamed("input_ids") ||
        std::ranges::none_of(inputs, [](const InputPort& port) {
            return port.name.starts_with(cache::pastPrefix);
        })) {
        return {std::move(main.runner), main.signature};
    }
    std::optional<Decoder::Part> encoder;
    if (graphFilesOf(file).size() > 1) {
        encoder = partOf(memberOf(file.parent_path(), onnxEncoderFile));
    }
    auto decoder = std::make_unique<Decoder>(std::move(main), std::move(encoder));
    const Signature signature = decoder->signature();
    return {std::move(decoder), signature};
}

/// `sessions` gets the runner's sessions.
Deployment deploySessions(const fs::path& file, const fs::path& profileFolder,
                          std::vector<OnnxSession*>& sessions)
{
    Deployment deployed = deployParts(file, [&](const fs::path& graph) {
        auto session = std::make_unique<OnnxSession>(graph, profileFolder);
        const Signature signature = sessions.emplace_back(session.get())->signature();
        return Decoder::Part{std::move(session), signature};
    });
    deployed.oldestRuntime = sessions[0]->oldestRuntime();
    return deployed;
}

} // namespace

Deployment deployOnnx(const fs::path& file)
{
    std::vector<OnnxSession*> sessions;
    return deploySessions(file, {}, sessions);
}

Deployment deployOnnxOn(const std::shared_ptr<Bridge>& bridge, const fs::path& file, const Job& job)
{
    return deployParts(file, [&](const fs::path& graph) {
        const Signature signature =
            OnnxSession(graph, {}, OnnxSession::Optimization::Least).signature();
        return Decoder::Part{onnxOnDevice(bridge, graph, signature, job), signature};
    });
}

std::vector<ProfiledOperation>
profileOnnxCalls(const fs::path& file, const std::vector<Tensor>& inputs, int calls, const Job& job)
{
    const ScratchFolder scratch;
    std::vector<OnnxSession*> sessions;
    const Deployment deployed = deploySessions(file, scratch.path(), sessions);
    Decoder* decoder = deployed.runner->decoder();
    if (decoder == nullptr) {
        for (int call = 0; call < calls; ++call) {
            deployed.runner->run(inputs, job);
        }
        return sessions[0]->profile();
    }
    decoder->timeAnswer(inputs, job); // one answer has many steps, so more would add little
    std::vector<ProfiledOperation> sums;
    std::map<std::string, size_t> places;
    for (OnnxSession* session : sessions) {
        for (const auto& [name, type, microseconds] : session->profile()) {
            if (type == "If") { // its time is that of its branch's operations
                continue;
            }
            const auto [place, isNew] = places.try_emplace(name, sums.size());
            (isNew ? sums.emplace_back(name, type) : sums[place->second]).microseconds +=
                microseconds;
        }
    }
    return sums;
}

} // namespace bitpress
