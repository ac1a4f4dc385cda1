#include "engine/pipeline/evaluate.h"

#include "engine/pipeline/deployed_model.h"
#include "engine/pipeline/sample_sets.h"
#include "engine/runtime/compute.h"

namespace bitpress {

Measurement evaluate(const std::string& source, const EvaluationRequest& request, const Job& job)
{
    DeployedModel model = deployModel(source, request.opening, job);
    const Deployment& deployed = model.deployment;
    const Consumer consumer = model.consumer(request.data);
    const Samples samples = openSource(request.samples, consumer, 0, job);
    explainBatching(consumer.signature, request.batchSize, job);
    const Batch example = samples.slice(0, 1).batch(job);
    if (request.compile) {
        model.compileIfSimulated(example.inputs, job);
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

    Measurement measurement{.sizeBytes = model.sizeBytes,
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
        measurement.latency = {measureLatency({{runner, example.inputs}}, job)[0], std::nullopt,
                               runner.runtimeName(), threadCount(), example.paddedSize};
    }
    return measurement;
}

} // namespace bitpress
