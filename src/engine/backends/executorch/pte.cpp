#include "engine/backends/executorch/pte.h"

#include "engine/backends/executorch/xnnpack_form.h"
#include "engine/core/files.h"
#include "engine/core/scratch_folder.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/signature_json.h"
#include "engine/graph/noise.h"
#include "engine/python/optional_runtimes.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

Signature bounded(Signature signature, const ExecutorchSettings& settings)
{
    int64_t longest = settings.maxLength; // but the example must fit
    for (size_t input = 0; input < signature.exampleShapes.size(); ++input) {
        const std::vector<Axis>& axes = signature.inputs[input].axes;
        for (size_t i = 0; i < axes.size(); ++i) {
            longest = std::max(longest, axes[i].isFixed() ? 0 : signature.exampleShapes[input][i]);
        }
    }
    for (std::vector<InputPort>* ports : {&signature.inputs, &signature.noise}) {
        for (InputPort& port : *ports) {
            for (size_t i = 0; i < port.axes.size(); ++i) {
                const bool isBatch = i == 0 && port.batched;
                Axis& axis = port.axes[i];
                axis.max =
                    std::clamp(isBatch ? settings.maxBatchSize : longest, axis.min, axis.max);
            }
        }
    }
    return signature;
}

} // namespace

Delegation writePte(const Model& model, const ExecutorchSettings& settings, const fs::path& file,
                    const Job& job)
{
    const std::shared_ptr<Bridge> bridge = OptionalRuntime::executorch().bridge(job);
    const ScratchFolder scratch;
    const Signature signature = bounded(signatureOf(model), settings);
    const Json ports = toJson(signature);
    Json methods;
    const auto addMethod = [&](const std::string& name, const Model& graph, size_t inputs) {
        const fs::path path = scratch.path() / (name + ".pt2");
        writePt2({graph}, path, job);
        const auto first = ports["inputs"].begin();
        methods[name] = {{"file", path},
                         {"inputs", Json(first, first + static_cast<ptrdiff_t>(inputs))}};
    };
    const Model form = inXnnpackForm(model);
    addMethod("forward", form, signature.inputs.size());
    if (!signature.noise.empty()) {
        addMethod("forward_with_noise", withNoiseLifted(form), ports["inputs"].size());
    }
    const Json result =
        bridge->call("lower_to_pte", {{"methods", methods}, {"output", fs::absolute(file)}}, job);
    writeFile(signatureFileOf(file), prettyJson(ports));
    return {result.at("delegated"), result.at("partitions"), result.at("others")};
}

} // namespace bitpress
