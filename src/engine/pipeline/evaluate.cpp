#include "engine/pipeline/evaluate.h"

#include "engine/export/artifact.h"
#include "engine/pipeline/bundles.h"
#include "engine/pipeline/sample_sets.h"
#include "engine/runtime/compute.h"

namespace bitpress {
namespace {

struct ModelFile {
    fs::path path;
    ArtifactFormat format;
    ModelCard card;
};

ModelFile locateModelFile(const std::string& source, const Job& job)
{
    if (isBundle(source)) {
        const Bundle bundle = openBundle(source);
        return {bundle.artifact(), bundle.manifest.format, bundle.card};
    }
    const Checkpoint checkpoint = openCheckpoint(source, job);
    return {checkpoint.graphFile, ArtifactFormat::Pt2, checkpoint.card};
}

} // namespace

Measurement evaluate(const EvaluationRequest& request, const Job& job)
{
    const ModelFile file = locateModelFile(request.source, job);
    Deployment deployed = deploy(file.path, file.format, job);
    const Signature& signature = deployed.signature;
    const Samples samples(openDataset(request.samples, {signature, file.card}, job), signature, 0);
    explainBatching(signature, request.batchSize, job);
    const Batch example = samples.slice(0, 1).batch(job);
    if (request.compile && deployed.runner->simulates()) {
        job.begin(msg("Compiling the int8 model with torch.compile"));
        compileIfPossible(deployed, file.path, example.inputs, job);
    }

    Runner& runner = *deployed.runner;
    Stage stage(job, msg("Evaluating"), samples.size());
    AccuracyMeter meter;
    samples.forEachBatch(
        deployed.onlyBatchSize.value_or(request.batchSize), job, [&](const Batch& batch) {
            const std::vector<Tensor> outputs = batch.withoutPadding(runner.run(batch.inputs, job));
            if (!outputs.empty() && isClassScores(outputs[0], batch.size)) {
                meter.add(outputs[0], batch.labels);
            }
            stage.advance(batch.size);
        });

    Measurement measurement{.sizeBytes = static_cast<int64_t>(fs::file_size(file.path)),
                            .samples = samples.size(),
                            .accuracy = meter.result(),
                            .runtime = runner.runtimeName(),
                            .simulated = runner.simulates(),
                            .whyNoLatency = deployed.whyNotTimed};
    if (!measurement.accuracy) {
        job.note(msg("The samples have no labels, so there is no accuracy to give."));
    }
    if (deployed.whyNotTimed.empty()) {
        job.begin(msg("Timing"));
        measurement.latency = {measureLatency({&runner}, example.inputs, job)[0], std::nullopt,
                               runner.runtimeName(), threadCount(), example.paddedSize};
    }
    return measurement;
}

} // namespace bitpress
