#include "engine/pipeline/compare.h"

#include "engine/core/error.h"
#include "engine/pipeline/deployed_model.h"
#include "engine/pipeline/sample_sets.h"

namespace bitpress {
namespace {

struct Entrant {
    DeployedModel model;
    Samples samples;
    Batch example;
};

Entrant enter(const std::string& source, const DeployedModel* reference,
              const EvaluationRequest& request, const Job& job)
{
    const std::optional<CheckpointKind> kind = identifyCheckpoint(source);
    const bool needsArchitecture = kind && holdsOnlyWeights(*kind);
    Entrant entrant{deployModel(
        source,
        needsArchitecture ? request.opening : OpenOptions{.trustCode = request.opening.trustCode},
        job)};
    DeployedModel& model = entrant.model;
    if (!model.card && reference != nullptr && reference->card) {
        job.note(msg("%1 has no model card, so its samples are prepared as for %2.")
                     .with(source, reference->name));
        model.card = reference->card;
        model.companions = reference->companions;
    }
    if (reference != nullptr &&
        reference->deployment.signature.noise.size() != model.deployment.signature.noise.size()) {
        job.warn(msg("%1 cannot be given the same noise as %2, so its errors include that of "
                     "drawing other noise.")
                     .with(source, reference->name));
    }
    entrant.samples =
        openForEvaluation(request.samples, model.consumer(request.data), std::nullopt, job);
    entrant.example = entrant.samples.slice(0, 1).batch(job);
    if (request.compile) {
        model.compileIfSimulated(entrant.example.inputs, job);
    }
    return entrant;
}

void measureQuality(const std::vector<Entrant>& entrants, int64_t batchSize,
                    std::vector<ComparedModel>& results, const Job& job)
{
    const Samples& all = entrants.front().samples;
    for (const Entrant& entrant : entrants) {
        batchSize = std::min(batchSize, entrant.samples.batchSizeFor(
                                            entrant.model.deployment.batchSizeFor(batchSize)));
        if (entrant.samples.size() != all.size()) {
            throw inputError(
                msg("%1 and %2 cut the source into different samples.")
                    .with(entrants.front().model.name, entrant.model.name),
                msg("Give the same --max-length to both, or evaluate each by itself."));
        }
    }
    std::vector<QualityMeter> meters(entrants.size(), QualityMeter(all.consumer().task));
    Stage stage(job, msg("Comparing"), all.size());
    for (int64_t first = 0; first < all.size(); first += batchSize) {
        std::vector<Tensor> expected;
        Truth truth;
        for (size_t i = 0; i < entrants.size(); ++i) {
            const Batch batch = entrants[i].samples.slice(first, batchSize).batch(job);
            const auto outputs =
                batch.withoutPadding(entrants[i].model.deployment.runner->run(batch.inputs, job));
            if (i == 0) {
                expected = outputs;
                truth = batch.truth;
            } else if (!std::ranges::equal(expected, outputs, {}, &Tensor::shape, &Tensor::shape)) {
                throw inputError(
                    msg("The outputs of %1 differ in number or shape from those of %2.")
                        .with(entrants[i].model.name, entrants.front().model.name),
                    msg("Compare forms of one model, or evaluate each by itself."));
            }
            meters[i].add(expected, outputs, truth);
        }
        stage.advance(truth.samples);
    }
    for (size_t i = 0; i < entrants.size(); ++i) {
        const Runner& runner = *entrants[i].model.deployment.runner;
        results[i].evaluation = {meters[i].result(), runner.runtimeName(), runner.simulates()};
    }
}

void measureSpeed(const std::vector<Entrant>& entrants, std::optional<double> controlRate,
                  std::vector<ComparedModel>& results, const Job& job)
{
    job.begin(msg("Timing"));
    std::vector<TimedCall> calls;
    for (const auto& [model, samples, example] : entrants) {
        if (model.deployment.whyNotTimed.empty()) {
            calls.push_back({*model.deployment.runner, example.inputs});
        }
    }
    const std::vector<Timing> timings = measureLatency(calls, controlRate.has_value(), job);
    auto timing = timings.begin();
    for (size_t i = 0; i < entrants.size(); ++i) {
        const Deployment& deployment = entrants[i].model.deployment;
        results[i].whyNoLatency = deployment.whyNotTimed;
        if (deployment.whyNotTimed.empty()) {
            results[i].latency = Latency::of(*timing++, *deployment.runner,
                                             entrants[i].example.paddedSize, controlRate);
        }
    }
}

} // namespace

std::vector<ComparedModel> compare(const std::vector<std::string>& sources,
                                   const EvaluationRequest& request, const Job& outerJob)
{
    std::vector<Notice> said; // every model opens the same source, and would repeat them
    const Job job = outerJob.recordingTo(said);
    std::vector<Entrant> entrants;
    std::vector<ComparedModel> results;
    for (const std::string& source : sources) {
        entrants.push_back(
            enter(source, entrants.empty() ? nullptr : &entrants.front().model, request, job));
        results.push_back({source, entrants.back().model.sizeBytes});
    }
    measureQuality(entrants, request.batchSize, results, job);
    measureSpeed(entrants, request.controlRate, results, job);
    return results;
}

} // namespace bitpress
