#include "engine/pipeline/deployed_model.h"

#include "engine/formats/weights/weights_file.h"
#include "engine/pipeline/memory_budget.h"
#include "engine/runtime/well_formed.h"

namespace bitpress {

Consumer DeployedModel::consumer(const DataSettings& settings) const
{
    return {deployment.signature, card.value_or(ModelCard{}), companions, settings};
}

Samples DeployedModel::fitted(const Samples& samples, int64_t batchSize, const Job& job) const
{
    return deployment.memory ? fittedToMemory(samples, *deployment.memory, batchSize, job)
                             : samples;
}

void DeployedModel::compileIfSimulated(const std::vector<Tensor>& example, const Job& job)
{
    if (deployment.runner->simulates()) {
        job.begin(msg("Compiling the int8 model with torch.compile"));
        compileIfPossible(deployment, file, example, job);
    }
}

DeployedModel deployModel(const std::string& source, const OpenOptions& options, const Job& job)
{
    const Source found = locateSource(source, job);
    DeployedModel model{source, found.location};
    if (found.kind == CheckpointKind::Bundle) {
        const Bundle& bundle = model.bundle.emplace(openBundle(found.location));
        model.file = bundle.artifact();
        model.card = bundle.card;
        model.deployment = deployBundle(bundle, options.trustCode, job);
    } else if (found.kind == CheckpointKind::Onnx) {
        readWeights(model.file, job); // names damage better than the runtime does
        model.card = cardBeside(model.file);
        model.deployment = deploy(model.file, ArtifactFormat::Onnx, job);
    } else {
        const Checkpoint checkpoint = openCheckpoint(found, options, job);
        model.file = checkpoint.graphFile;
        model.passingCapture = checkpoint.passingCapture;
        model.card = checkpoint.card;
        model.deployment = blamingTheGraph(source, [&] { return deploy(checkpoint.model); });
    }
    model.companions = Companions::beside(model.file, options.trustCode);
    model.sizeBytes = sizeOfArtifact(model.file);
    return model;
}

} // namespace bitpress
