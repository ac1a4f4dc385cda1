#include "engine/pipeline/compress.h"

#include "engine/core/text.h"
#include "engine/data/own_samples.h"
#include "engine/pipeline/detection_heads.h"
#include "engine/pipeline/export_rounds.h"
#include "engine/pipeline/import_check.h"
#include "engine/pipeline/metric_trial.h"
#include "engine/pipeline/tuning.h"
#include "engine/plan/data_free.h"
#include "engine/plan/plan_notices.h"

#include <algorithm>

namespace bitpress {
namespace {

bool hasLowBits(const Recipe& recipe)
{
    return std::ranges::any_of(recipe.targets, isLowBit, &Target::scheme);
}

/// A tunable recipe falls back to a data-free one if there are no calibration samples, or if
/// nothing could tell what a bolder one costs.
Plan firstChoice(const SourceModel& sourceModel, const Plan& plan, const SampleChoice& choice)
{
    if (plan.recipe.tune && sourceModel.inputSpec(plan.recipe.data).task.hasUnjudgedSignal()) {
        if (hasLowBits(plan.recipe) && plan.recipe.maxDrop) {
            throw needsMetricForSignal();
        }
        return sourceModel.plan(
            dataFreeRecipe(sourceModel.normalized, plan,
                           msg("only a metric of your own could judge static int8")),
            plan.backend);
    }
    if (!plan.recipe.tune || !choice.calibration.empty() || plan.needsRefinement() ||
        plan.prunesByImportance() || canWriteOwnSamples(sourceModel.inputSpec(plan.recipe.data))) {
        return plan;
    }
    if (hasLowBits(plan.recipe) && plan.recipe.maxDrop) {
        throw inputError(
            msg("int4 weights ruin some models, so they need real samples to be checked "
                "and repaired on."),
            msg("Give some that are typical of what the model will see%s, or choose the preset "
                "\"weights\".")
                .pointingTo("calibration"));
    }
    return sourceModel.plan(
        dataFreeRecipe(sourceModel.normalized, plan, msg("there are no samples to calibrate on")),
        plan.backend);
}

SampleChoice withTrainingData(SampleChoice choice, const SourceModel& sourceModel, const Plan& plan,
                              const Job& job)
{
    const fs::path store = sourceModel.trainingStore();
    if (!choice.calibration.empty() || store.empty()) {
        return choice;
    }
    if (std::error_code ignored; fs::is_directory(store, ignored)) {
        job.note(msg("The samples come from the policy's training data, %1.").with(store));
        choice.calibration = store;
    } else if (plan.needsSamples()) {
        throw inputError(msg("The policy's training data is no longer at %1.").with(store),
                         msg("Give the place where it is now%s.").pointingTo("calibration"));
    }
    return choice;
}

/// A folder may hold its weights in both formats, of which transformers reads safetensors.
int64_t downloadSizeOf(const Source& source)
{
    std::map<std::string, int64_t> bytes;
    if (source.kind == CheckpointKind::HuggingFaceFolder &&
        !fs::exists(source.location / "adapter_config.json")) {
        for (const fs::directory_entry& entry : entriesOf(source.location)) {
            bytes[extensionOf(entry)] +=
                entry.is_regular_file() ? static_cast<int64_t>(entry.file_size()) : 0;
        }
    }
    return bytes[bytes.contains(".safetensors") ? ".safetensors" : ".bin"];
}

void explainNoise(const Signature& signature, const Plan& plan, const Job& job)
{
    if (!signature.noise.empty()) {
        job.note(
            plan.capabilities().noiseAsInputs
                ? msg("The model draws noise. The file takes it as further inputs, from "
                      "\"%1\" on, and every comparison gives both sides the same.")
                      .with(signature.noise[0].name)
                : msg("The model draws noise, and so does the file. It is verified and "
                      "measured through a twin that is given the same noise as the float model."));
    }
}

void explainState(const Signature& signature, const Plan& plan, const Job& job)
{
    if (signature.state.empty()) {
        return;
    }
    job.note(msg("The model keeps state in %1, so each sample is run after those before it.")
                 .with(joinSome(signature.state)));
    if (plan.capabilities().stateAsInputs) {
        job.note(
            msg("The ONNX file returns each \"next_state_\" output for the \"state_\" input of "
                "the next call. A call without those inputs starts a new stream."));
    }
}

} // namespace

Report compress(const SourceModel& sourceModel, const Plan& plan, const SampleChoice& given,
                const ExportOptions& options, const Job& outerJob,
                std::shared_ptr<const Calibration> calibration)
{
    Report report{.source = sourceModel.checkpoint.source.text,
                  .backend = plan.backend,
                  .downloadSizeBytes = downloadSizeOf(sourceModel.checkpoint.source),
                  .modules = sourceModel.tree,
                  .notices = sourceModel.checkpoint.notices};
    const Job job = outerJob.recordingTo(report.notices);
    sourceModel.requireFeasible(plan, job);
    const SampleChoice choice = withTrainingData(given, sourceModel, plan, job);
    const Layout& layout = *plan.recipe.layout;
    if (options.inPlace && !layout.info().addsInPlace) {
        throw inputError(
            msg("Only a text classifier's files can be added in place."),
            msg("Choose the preset \"onnx-text-classifier\", or give an output folder."));
    }
    Model adapted = sourceModel.checkpoint.model;
    const SourceModel served = layout.adaptPorts(adapted, sourceModel.checkpoint, job)
                                   ? sourceModel.withModel(adapted)
                                   : sourceModel;
    if (options.inPlace) {
        requireRoomInPlace(sourceModel.checkpoint, plan, options.destination.overwrite);
    } else {
        options.destination.requireUsable(inputsOf(sourceModel, choice));
    }
    const Plan first = firstChoice(served, plan, choice);
    // Show the first plan's notices now, but keep them out of the report: tuning may change it.
    const Report known = report;
    std::ranges::for_each(noticesOf(first), std::bind_front(&Job::tell, &job));
    const auto planned = std::ssize(report.notices);
    explainNoise(sourceModel.signature, plan, job);
    explainState(sourceModel.signature, plan, job);
    // Held throughout, so that the backend's helper starts once, and fails early if missing.
    const auto helper = plan.backend->start(job);

    std::optional<DeviceSession> device;
    if (options.device) {
        device.emplace(*options.device, std::vector{plan.backend}, job);
    }

    ExportSetting setting{served, options, openSamples(served, choice, plan.recipe, job)};
    setting.device = device ? &*device : nullptr;
    SampleSets& samples = setting.samples;
    const bool calibrates = first.needsSamples() || (plan.recipe.tune && hasLowBits(plan.recipe));
    addOwnSamples(samples, served, plan.recipe, calibrates ? plan.recipe.calibrationSamples() : 0,
                  job);
    setting.heldOut =
        keepApartForVerdict(samples, plan.recipe, job).slice(options.seenEvaluationSamples);
    if (options.seenEvaluationSamples > 0) {
        samples.evaluation = setting.heldOut;
        samples.evaluatesOnCalibration = false;
    }
    setting.typical = samples.calibration.empty() ? samples.evaluation : samples.calibration;
    if (setting.lacksSamples()) {
        job.note(msg("There are no samples, so the file is run on made-up inputs."));
        setting.typical = madeUpSamplesFor(served, plan.recipe, job);
    }
    if (options.seenEvaluationSamples == 0) {
        tryUserMetric(served, setting.heldOut, plan.recipe.batchSize, job);
    }
    requireFaithfulImport(served, setting.typical, job);
    Report start = known;
    start.notices.insert(start.notices.end(), report.notices.begin() + planned,
                         report.notices.end());
    const Plan tried = withFloatHeads(served, first, setting.typical.inputSpec().task);
    return exportWithinBudget(setting, tried, start, std::move(calibration), job);
}

} // namespace bitpress
