#include "engine/runtime/onnx_model.h"

#include "engine/core/scratch_folder.h"
#include "engine/formats/containment.h"
#include "engine/formats/onnx_file.h"
#include "engine/graph/cache.h"
#include "engine/runtime/decoder.h"

#include <algorithm>

namespace bitpress {
namespace {

/// `sessions` gets the runner's sessions.
Deployment deploySessions(const fs::path& file, const fs::path& profileFolder,
                          std::vector<OnnxSession*>& sessions)
{
    const auto partOf = [&](const fs::path& graph) {
        auto session = std::make_unique<OnnxSession>(graph, profileFolder);
        const Signature signature = sessions.emplace_back(session.get())->signature();
        return Decoder::Part{std::move(session), signature};
    };
    Decoder::Part main = partOf(file);
    const std::string oldest = sessions[0]->oldestRuntime();
    const std::vector<InputPort>& inputs = main.signature.inputs;
    if (!main.signature.inputNamed("input_ids") ||
        std::ranges::none_of(inputs, [](const InputPort& port) {
            return port.name.starts_with(cache::pastPrefix);
        })) {
        return {
            .runner = std::move(main.runner), .signature = main.signature, .oldestRuntime = oldest};
    }
    std::optional<Decoder::Part> encoder;
    if (graphFilesOf(file).size() > 1) {
        encoder = partOf(memberOf(file.parent_path(), onnxEncoderFile));
    }
    auto decoder = std::make_unique<Decoder>(std::move(main), std::move(encoder));
    const Signature signature = decoder->signature();
    return {.runner = std::move(decoder), .signature = signature, .oldestRuntime = oldest};
}

} // namespace

Deployment deployOnnx(const fs::path& file)
{
    std::vector<OnnxSession*> sessions;
    return deploySessions(file, {}, sessions);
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
