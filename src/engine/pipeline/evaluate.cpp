#include "engine/pipeline/evaluate.h"

#include "engine/metrics/user_metric.h"
#include "engine/pipeline/deployed_model.h"
#include "engine/pipeline/sample_sets.h"

#include <algorithm>

namespace bitpress {

Measurement evaluate(const std::string& source, const EvaluationRequest& request, const Job& job)
{
    DeployedModel model = deployModel(source, request.opening, job);
    const Deployment& deployed = model.deployment;
    const Samples samples =
        model.fitted(openForEvaluation(request.samples, model.inputSpec(request.data), 0, job),
                     request.batchSize, job);
    const TaskSpec& task = samples.inputSpec().task;
    explainBatching(deployed.signature, request.batchSize, job);
    const Batch example = samples.slice(0, 1).singleCall(job);
    std::optional<DeviceSession> device;
    if (request.device) {
        if (!model.isExported()) {
            throw inputError(
                msg("Only a bundle or an exported file runs on a device, and %1 is neither.")
                    .with(source),
                msg("Export it first, with the preset \"float\" to keep it as it is."));
        }
        device.emplace(*request.device, std::vector{model.backend}, job);
        model.moveTo(*device, example.inputs, job);
    }
    if (request.compile) {
        model.compileIfSimulated(example.inputs, job);
    }

    Runner& runner = *deployed.runner;
    std::vector<Samples> draws = samples.furtherDraws();
    draws.insert(draws.begin(), samples);
    Stage stage(job, msg("Evaluating"), samples.size() * std::ssize(draws));
    const std::unique_ptr<ScoreMeter> meter = task.newMeter();
    if (task.userMetric) {
        task.userMetric->load(job);
    }
    std::vector<ActionMeter> actionMeters = actionMetersFor(task);
    const auto score = [&](const Batch& batch) {
        const std::vector<Tensor> outputs = batch.answerOf(runner, job);
        if (!outputs.empty()) {
            meter->add(outputs, batch.groundTruth);
        }
        for (size_t i = 0; i < actionMeters.size(); ++i) {
            actionMeters[i].add(outputs.at(i), outputs.at(i), batch.groundTruth);
        }
        stage.advance(batch.size());
    };
    for (const Samples& draw : draws) {
        draw.forEachBatch(deployed.batchSizeFor(request.batchSize), job, score);
    }

    meter->settle(true, job);
    Measurement measurement{.sizeBytes = model.sizeBytes,
                            .samples = samples.size(),
                            .scores = meter->result(),
                            .runtime = runner.runtimeName(),
                            .simulated = runner.simulates(),
                            .whyNoLatency = deployed.whyNotTimed};
    std::ranges::transform(actionMeters, std::back_inserter(measurement.actions),
                           &ActionMeter::result);
    if (measurement.scores.empty()) {
        job.note(!task.kind->info().metrics.empty()
                     ? msg("The samples have no labels, so there is no accuracy to give.")
                     : msg("This model has no metric of its own; its outputs can only be compared "
                           "with another's."));
    }
    if (device && runner.device().empty()) {
        measurement.latency =
            device->time(*model.backend, model.file, {}, samples, request.controlRate, job);
        measurement.whyNoLatency = measurement.latency ? Message() : deviceFailed();
        measurement.deviceFailure = device->failure();
    } else if (deployed.whyNotTimed.empty()) {
        job.begin(msg("Timing"));
        const Timing timing =
            measureLatency({{runner, example.inputs}}, request.controlRate.has_value(), job)[0];
        measurement.latency = Latency::of(timing, runner, example.paddedSize, request.controlRate);
    }
    return measurement;
}

} // namespace bitpress
