#include "engine/pipeline/float_twin.h"

#include "engine/core/paths.h"
#include "engine/formats/pt2/archive.h"
#include "engine/graph/qdq.h"
#include "engine/passes/normalize.h"

namespace bitpress {

Deployment floatTwinOf(const DeployedModel& model, const DeployedModel& reference,
                       const std::vector<Tensor>& example, const fs::path& scratch,
                       DeviceSession* device, const Job& job)
{
    const auto refusal = [](const Message& why) { return inputError(why, {}); };
    if (!reference.deployment.memory) { // only PyTorch graphs have a memory estimate
        throw refusal(msg("The reference is no PyTorch model."));
    }
    Model baseline = normalized(withRandomOperatorsExposed(readPt2(reference.file, job).model));
    if (isQuantized(baseline.graph)) {
        throw refusal(msg("The reference is compressed itself."));
    }
    baseline.dropUnusedWeights();
    baseline.sidecarFolder = reference.sidecars.tokenizer.string();

    const Signature& signature = reference.deployment.signature;
    const bool hasEncoder = signature.isEncoderDecoder();
    const Plan plan{
        .backend = model.backend, .generates = signature.generates, .hasEncoder = hasEncoder};
    const bool compiles = plan.capabilities().needsCompilation;
    if (compiles && device == nullptr && !model.deployment.bridge) {
        throw refusal(msg("Only torchao can run it."));
    }
    job.begin(msg("Writing the float model for the same runtime"));
    const fs::path file = freePath(scratch / "float", "") / plan.artifactName();
    fs::create_directory(file.parent_path());
    plan.backend->write(baseline, reference.card.value_or(ModelCard()), plan, file, job);
    if (device != nullptr) {
        return device->loadApart(*plan.backend, file, example, job);
    }
    Deployment twin = plan.backend->load(file, job);
    if (compiles) {
        job.begin(msg("Compiling the float model with torch.compile"));
        twin.bridge = model.deployment.bridge;
        plan.backend->compile(twin, file, example, job);
    }
    if (!twin.whyNotTimed.empty()) {
        throw refusal(msg("%1.").with(twin.whyNotTimed));
    }
    return twin;
}

} // namespace bitpress
