#include "engine/pipeline/evaluate.h"

#include "engine/export/artifact.h"
#include "engine/formats/weights/weights_file.h"
#include "engine/pipeline/bundles.h"
#include "engine/pipeline/sample_sets.h"
#include "engine/runtime/compute.h"

namespace bitpress {
namespace {

struct ModelFile {
    fs::path path;
    ArtifactFormat format;
    ModelCard card;
    TokenizerFiles tokenizer;
    /// Set for a model that was opened rather than exported.
    std::optional<Model> model;
};

ModelFile locateModelFile(const EvaluationRequest& request, const Job& job)
{
    const Source source = locateSource(request.source, job);
    const fs::path& path = source.location;
    const bool trustCode = request.opening.trustCode;
    if (source.kind == CheckpointKind::Bundle) {
        const Bundle bundle = openBundle(path);
        return {bundle.artifact(), bundle.manifest.format, bundle.card,
                TokenizerFiles::beside(bundle.artifact(), trustCode)};
    }
    if (source.kind == CheckpointKind::Onnx) {
        readWeights(path, job); // names damage better than the runtime does
        return {path, ArtifactFormat::Onnx, cardBeside(path).value_or(ModelCard{}),
                TokenizerFiles::beside(path, trustCode)};
    }
    const Checkpoint checkpoint = openCheckpoint(source, request.opening, job);
    return {checkpoint.graphFile, ArtifactFormat::Pt2, checkpoint.card, checkpoint.tokenizer,
            checkpoint.model};
}

} // namespace

Measurement evaluate(const EvaluationRequest& request, const Job& job)
{
    const ModelFile file = locateModelFile(request, job);
    Deployment deployed = file.model ? deploy(*file.model) : deploy(file.path, file.format, job);
    const Consumer consumer(deployed.signature, file.card, file.tokenizer, request.data);
    const Samples samples = openSource(request.samples, consumer, 0, job);
    explainBatching(consumer.signature, request.batchSize, job);
    const Batch example = samples.slice(0, 1).batch(job);
    if (request.compile && deployed.runner->simulates()) {
        job.begin(msg("Compiling the int8 model with torch.compile"));
        compileIfPossible(deployed, file.path, example.inputs, job);
    }

    Runner& runner = *deployed.runner;
    Stage stage(job, msg("Evaluating"), samples.size());
    ScoreMeter meter(consumer.task);
    samples.forEachBatch(
        deployed.onlyBatchSize.value_or(request.batchSize), job, [&](const Batch& batch) {
            const std::vector<Tensor> outputs = batch.withoutPadding(runner.run(batch.inputs, job));
            if (!outputs.empty()) {
                meter.add(outputs[0], batch.truth);
            }
            stage.advance(batch.size());
        });

    Measurement measurement{.sizeBytes = static_cast<int64_t>(fs::file_size(file.path)),
                            .samples = samples.size(),
                            .scores = meter.result(),
                            .runtime = runner.runtimeName(),
                            .simulated = runner.simulates(),
                            .whyNoLatency = deployed.whyNotTimed};
    if (measurement.scores.empty()) {
        job.note(consumer.task.classCount > 0
                     ? msg("The samples have no labels, so there is no accuracy to give.")
                     : msg("This model has no metric of its own; its outputs can only be compared "
                           "with another's."));
    }
    if (deployed.whyNotTimed.empty()) {
        job.begin(msg("Timing"));
        measurement.latency = {measureLatency({&runner}, example.inputs, job)[0], std::nullopt,
                               runner.runtimeName(), threadCount(), example.paddedSize};
    }
    return measurement;
}

} // namespace bitpress
