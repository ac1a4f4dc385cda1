#include "engine/pipeline/sample_sets.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/data/own_samples.h"
#include "engine/metrics/histogram.h"
#include "engine/pipeline/memory_budget.h"
#include "engine/tasks/policy/policy.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

constexpr int64_t samplesToCheck = 4;
constexpr int64_t samplesToCompare = 8;
constexpr double suspectScaleRatio = 10;
constexpr int64_t fewCalibrationSamples = 8;
constexpr int64_t mostSpareSamples = 1024;

/// The range of values that the card's image preprocessing can produce, if it has any.
std::optional<std::pair<double, double>> possibleRange(const ModelCard& card)
{
    if (!card.preprocessing) {
        return std::nullopt;
    }
    const ImagePreprocessing& steps = *card.preprocessing;
    const double deviation = std::ranges::min(steps.deviation);
    return std::pair(-std::ranges::max(steps.mean) / deviation,
                     ((255 * steps.scale) - std::ranges::min(steps.mean)) / deviation);
}

void checkScale(const Samples& samples, const fs::path& source, const Job& job)
{
    const std::vector<InputPort>& ports = samples.inputSpec().signature.inputs;
    std::vector<Histogram> histograms(ports.size());
    samples.slice(0, samplesToCheck).forEachBatch(1, job, [&](const Batch& batch) {
        for (size_t i = 0; i < ports.size(); ++i) {
            if (isFloating(ports[i].dtype) && ports[i].axes.size() >= 4) {
                const Tensor values = batch.inputs[i].as(DType::Float32);
                histograms[i].add(values.values<float>());
            }
        }
    });
    const auto expected = possibleRange(samples.inputSpec().card);
    for (size_t i = 0; i < ports.size(); ++i) {
        const double low = histograms[i].min();
        const double high = histograms[i].max();
        const bool looksLikeBytes = low >= 0 && high > 32 && high <= 255;
        const bool looksUnnormalized = low >= 0 && high > 0 && high <= 1;
        const double slack = expected ? (expected->second - expected->first) * 2 : 0;
        const bool suspect = !expected ? looksLikeBytes
                                       : high > expected->second + slack ||
                                             low < expected->first - slack ||
                                             (looksUnnormalized && expected->first < -0.5);
        if (suspect) {
            job.warn(msg("\"%1\" in %2 runs from %3 to %4, which looks like pixels that were not "
                         "normalized. Prepare the samples as in training.")
                         .with(ports[i].name, source.filename(), formatFixed(low, 1),
                               formatFixed(high, 1)));
        }
    }
}

/// The root mean square of each float input over the first samples.
std::vector<double> magnitudesOf(const Samples& samples, const Job& job)
{
    std::vector<double> magnitudes(samples.inputSpec().signature.inputs.size());
    const Samples some = samples.slice(0, samplesToCompare);
    some.forEachBatch(1, job, [&](const Batch& batch) {
        for (size_t i = 0; i < magnitudes.size(); ++i) {
            const Tensor values = batch.inputs[i].as(DType::Float32);
            for (const double value : isFloating(batch.inputs[i].dtype()) ? values.values<float>()
                                                                          : std::span<float>()) {
                magnitudes[i] +=
                    std::isfinite(value)
                        ? value * value / static_cast<double>(values.count() * some.size())
                        : 0;
            }
        }
    });
    std::ranges::transform(magnitudes, magnitudes.begin(),
                           [](double mean) { return std::sqrt(mean); });
    return magnitudes;
}

/// Warns if an input's magnitude differs greatly between the calibration and evaluation samples.
void compareScales(const SampleSets& sets, const Job& job)
{
    if (sets.calibration.empty()) {
        return;
    }
    const std::vector<double> first = magnitudesOf(sets.calibration, job);
    const std::vector<double> second = magnitudesOf(sets.evaluation, job);
    for (size_t i = 0; i < first.size(); ++i) {
        if (std::max(first[i], second[i]) > suspectScaleRatio * std::min(first[i], second[i])) {
            job.warn(
                msg("\"%1\" is typically %2 in the calibration samples, but %3 in the evaluation "
                    "samples. Check that both are scaled as in training.")
                    .with(sets.calibration.inputSpec().signature.inputs[i].name,
                          formatSignificant(first[i]), formatSignificant(second[i])));
        }
    }
}

Samples validationPartOf(const Samples& all, std::optional<uint64_t> seed, const Job& job)
{
    Samples apart = all.heldOut(seed);
    if (!apart.empty()) {
        job.note(msg("Evaluation uses the %1 samples of the run's own validation episodes.",
                     "Evaluation uses the %1 sample of the run's own validation episodes.",
                     apart.size())
                     .with(apart.size()));
    }
    return apart;
}

/// How many of a source's samples go to calibration when some must be held out.
int64_t calibrationShareOf(int64_t samples, const Recipe& recipe)
{
    const auto apart =
        static_cast<int64_t>(std::ceil(static_cast<double>(samples) * recipe.data.evaluationShare));
    return std::clamp<int64_t>(samples - apart, 1, recipe.calibrationSamples());
}

void holdOutSamples(SampleSets& sets, const Samples& all, const Recipe& recipe, const Job& job)
{
    sets.evaluation = validationPartOf(all, recipe.seed, job);
    if (!sets.evaluation.empty()) {
        return;
    }
    if (all.size() < 2) {
        throw inputError(msg("%1 has a single sample, so none can be kept apart for evaluation.")
                             .with(sets.choice.calibration),
                         msg("Give more samples."));
    }
    const int64_t used = calibrationShareOf(all.size(), recipe);
    sets.calibration = all.slice(0, used);
    sets.evaluation = all.slice(used);
    job.note(msg("%1 of the %2 samples are kept apart for evaluation.",
                 "%1 of the %2 samples is kept apart for evaluation.", sets.evaluation.size())
                 .with(sets.evaluation.size(), all.size()));
}

void separate(SampleSets& sets, const Job& job)
{
    const Samples apart = sets.evaluation.without(sets.calibration, job);
    sets.evaluatesOnCalibration = apart.empty();
    if (apart.empty()) {
        job.warn(
            msg("The evaluation samples are the calibration samples, which flatters the result."));
    } else if (apart.size() < sets.evaluation.size()) {
        job.warn(msg("Evaluation samples that are also used for calibration are left out: %1.")
                     .with(sets.evaluation.size() - apart.size()));
        sets.evaluation = apart;
    }
}

} // namespace

std::vector<fs::path> inputsOf(const SourceModel& sourceModel, const SampleChoice& choice)
{
    const Checkpoint& checkpoint = sourceModel.checkpoint;
    const std::optional<Factory> code = Factory::parse(checkpoint.options.architecture);
    return {checkpoint.source.location, code ? code->file : fs::path(),
            checkpoint.graphFile,       cardFileOf(checkpoint.graphFile),
            choice.calibration,         choice.evaluation};
}

void explainBatching(const Signature& signature, int64_t batchSize, const Job& job)
{
    const Axis& batch = signature.batch;
    if (signature.takesWholeCalls) {
        job.note(msg("The model has no batch axis, so each sample is the inputs of one call."));
    } else if (batch.isFixed()) {
        job.warn(msg("The model was exported with its batch size fixed at %1, so it is fed %1 at a "
                     "time, and so must an exported file be. For a free batch size, export it with "
                     "dynamic_shapes and an example batch of 2.")
                     .with(batch.min));
    } else if (batchSize < batch.min || batchSize > batch.max) {
        job.note(msg("The model does not take batches of %1, so it is fed %2 at a time.")
                     .with(batchSize, std::clamp(batchSize, batch.min, batch.max)));
    }
}

Samples openSource(const fs::path& path, const InputSpec& inputSpec, std::optional<uint64_t> seed,
                   const Job& outerJob, SourceLayout* layout)
{
    const Job job = outerJob.aboutSamples();
    const std::shared_ptr<const Dataset> dataset = openDataset(path, inputSpec, job, layout);
    ModelCard card = inputSpec.card;
    if (card.columns.empty()) {
        card.columns = dataset->columns();
    }
    if (card.task == nullptr && !dataset->demonstrationOf(0).empty()) {
        card.task = policyTask();
    }
    card.task = card.task != nullptr ? card.task : dataset->impliedTask();
    InputSpec completed(inputSpec.signature, card, inputSpec.sidecars, inputSpec.settings);
    completed.tokenizer = inputSpec.tokenizer;
    completed.teacher = inputSpec.teacher;
    Samples samples(dataset, completed, seed);
    checkScale(samples, path, job);
    return samples;
}

Samples openForEvaluation(const fs::path& path, const InputSpec& inputSpec,
                          std::optional<uint64_t> seed, const Job& job, SourceLayout* layout)
{
    Samples all = openSource(path, inputSpec, seed, job, layout);
    Samples apart = validationPartOf(all, seed, job);
    return apart.empty() ? all : apart;
}

SampleSets openSamples(const SourceModel& sourceModel, const SampleChoice& choice,
                       const Recipe& recipe, const Job& job, SourceLayout* layout)
{
    SampleSets sets{choice};
    InputSpec inputSpec = sourceModel.inputSpec(recipe.data);
    explainBatching(sourceModel.signature, recipe.batchSize, job);

    const bool hasOwnEvaluation = !choice.evaluation.empty() &&
                                  !(choice.holdOut && fs::weakly_canonical(choice.evaluation) ==
                                                          fs::weakly_canonical(choice.calibration));
    if (!choice.calibration.empty()) {
        const Samples all = openSource(choice.calibration, inputSpec, recipe.seed, job, layout);
        sets.calibration = all.slice(0, recipe.calibrationSamples());
        inputSpec = all.inputSpec();
        if (choice.holdOut && !hasOwnEvaluation) {
            holdOutSamples(sets, all, recipe, job);
        } else {
            sets.spare = all.slice(sets.calibration.size());
        }
        if (sets.calibration.size() < fewCalibrationSamples) {
            job.warn(
                msg("So few calibration samples (%1) may miss the ranges that real inputs reach.")
                    .with(sets.calibration.size()));
        }
    }
    if (hasOwnEvaluation) {
        sets.evaluation = openForEvaluation(choice.evaluation, inputSpec, recipe.seed, job, layout);
        compareScales(sets, job.aboutSamples());
        // Often only the evaluation samples have the labels that show what the task is.
        for (Samples* samples : {&sets.calibration, &sets.spare}) {
            *samples = samples->withTask(sets.evaluation.inputSpec().card.task);
        }
    }
    if (!sets.evaluation.empty()) {
        separate(sets, job);
    }
    const MemoryEstimate estimate(sourceModel.normalized);
    for (Samples* samples : {&sets.calibration, &sets.evaluation}) {
        *samples = fittedToMemory(*samples, estimate, recipe.batchSize, job);
    }
    sets.spare = sets.spare.inBatchesOfAtMost(sets.calibration.largestBatch());
    return sets;
}

void addOwnSamples(SampleSets& sets, const SourceModel& sourceModel, const Recipe& recipe,
                   int64_t forCalibration, const Job& job)
{
    const InputSpec inputSpec = sourceModel.inputSpec(recipe.data);
    if (!sets.calibration.empty() || !canWriteOwnSamples(inputSpec)) {
        return;
    }
    const auto written = [&](bool calibrates, int64_t most) {
        return fittedToMemory(writeOwnSamples(inputSpec, calibrates, most, recipe.seed, job),
                              MemoryEstimate(sourceModel.normalized), recipe.batchSize, job);
    };
    if (forCalibration > 0) {
        sets.calibration = written(true, forCalibration);
        job.note(msg("The model is calibrated on %1 texts that the float model wrote.")
                     .with(sets.calibration.size()));
    }
    if (sets.evaluation.empty()) {
        sets.evaluation = written(false, INT64_MAX);
        sets.evaluatesOnOwnText = true;
        job.note(msg("The model is judged on %1 texts that the float model wrote. Give samples to "
                     "judge it on your own.")
                     .with(sets.evaluation.size()));
    }
}

Samples keepApartForVerdict(SampleSets& sets, const Recipe& recipe, const Job& job)
{
    if (sets.calibration.empty() || (!sets.evaluation.empty() && !sets.evaluatesOnCalibration)) {
        return sets.evaluation;
    }
    // Prefer validation episodes: steps of one episode are too correlated to hold out.
    if (const Samples validation = sets.calibration.heldOut(recipe.seed); !validation.empty()) {
        return validation.inBatchesOfAtMost(sets.calibration.largestBatch());
    }
    const int64_t used = calibrationShareOf(sets.calibration.size() + sets.spare.size(), recipe);
    const Samples apart =
        sets.calibration.slice(used).followedBy(sets.spare.slice(0, mostSpareSamples));
    sets.calibration = sets.calibration.slice(0, used);
    sets.spare = {};
    return apart.without(sets.calibration, job);
}

} // namespace bitpress
