#include "engine/pipeline/compress.h"

#include "engine/conversion/convert.h"
#include "engine/core/text.h"
#include "engine/data/own_samples.h"
#include "engine/export/summary.h"
#include "engine/pipeline/detection_heads.h"
#include "engine/pipeline/export_attempt.h"
#include "engine/pipeline/import_check.h"
#include "engine/pipeline/metric_trial.h"
#include "engine/pipeline/tuning.h"
#include "engine/plan/data_free.h"
#include "engine/plan/plan_notices.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Tuning starts without a full evaluation if the first samples lose this multiple of the budget.
constexpr double hopelessBudgets = 2;
constexpr size_t layersToBlame = 3;

/// Tries plans until one can be published. Without `Recipe::tune`, only the first is tried.
class Export {
public:
    Export(const ExportSetting& setting, const Plan& first, const Report& start, const Job& job)
        : m_setting(setting), m_first(first), m_start(start), m_job(job)
    {
    }

    Report run(std::shared_ptr<const Calibration> earlier)
    {
        const Job quiet = m_job.withoutNotices(); // only the last attempt's are reported
        std::optional<Plan> plan = m_first;
        if (m_first.recipe.tune && m_first.learns() && !m_setting.heldOut.empty()) {
            m_calibration = std::move(earlier);
            startTuner();
            plan = m_tuner->beforeLearning();
            earlier = m_tuner->calibrationFor(*plan);
        }
        while (true) {
            m_calibration =
                completeCalibration(m_setting.sourceModel, *plan, m_setting.samples.calibration,
                                    quiet, std::move(earlier));
            Report report = m_start;
            std::ranges::for_each(noticesOf(*plan),
                                  std::bind_front(addOnce, std::ref(report.notices)));
            std::optional<ExportAttempt> attempt(std::in_place, m_setting, *plan, report, quiet);
            const Outcome outcome = withNoticesOnFailure(*attempt);
            report = attempt->report();
            if (outcome == Outcome::Published) {
                tell(report);
                requireConfirmedOnDevice(report);
                return report;
            }
            attempt.reset(); // frees its memory for the tuner's trials
            const std::optional<Plan> next = nextPlan(outcome, *plan, report);
            if (!next) {
                tell(report);
                throw refusal(*plan, report);
            }
            plan = next;
            earlier = m_tuner->calibrationFor(*plan);
        }
    }

private:
    enum class Outcome { Published, Lost, Slower };

    void tell(const Report& report) const
    {
        std::ranges::for_each(report.notices, std::bind_front(&Job::tell, &m_job));
    }

    void requireConfirmedOnDevice(const Report& report) const
    {
        if (m_setting.device != nullptr && m_setting.device->failure()) {
            const Error& failure = *m_setting.device->failure();
            throw UnconfirmedOnDevice(
                msg("The bundle is written, and verified on this machine only. %1")
                    .with(failure.cause()),
                msg("%1 \"verify\" and \"compare\" can then run the bundle there.")
                    .with(failure.remedy()),
                report, failure.detail());
        }
    }

    Outcome withNoticesOnFailure(ExportAttempt& attempt) const
    {
        try {
            return carryOut(attempt);
        } catch (const Error&) {
            tell(attempt.report());
            throw;
        }
    }

    Outcome carryOut(ExportAttempt& attempt) const
    {
        attempt.write(*m_calibration);
        attempt.verify();
        const std::optional<double> budget = m_first.recipe.maxDrop;
        if (m_first.recipe.tune && budget && !m_tuner &&
            attempt.losses().lowestVariance().amount.low > *budget * hopelessBudgets) {
            attempt.giveVerdict();
            if (attempt.report().verdict->kind == Verdict::Kind::Lost) {
                return Outcome::Lost;
            }
        }
        const bool wasTimed = m_tuner && m_first.learns();
        if (!wasTimed && isForSpeed(m_first, attempt.plan()) &&
            attempt.isSlowerThan(m_tuner ? leastSpeedupOfTuned : 1)) {
            attempt.giveVerdict();
            const bool isLost = attempt.report().verdict->kind == Verdict::Kind::Lost;
            return isLost && !m_tuner ? Outcome::Lost : Outcome::Slower;
        }
        attempt.evaluate();
        if (attempt.report().verdict->kind == Verdict::Kind::Lost) {
            return Outcome::Lost;
        }
        attempt.time();
        attempt.publish();
        return Outcome::Published;
    }

    void startTuner()
    {
        m_tunersJob = m_job.recordingTo(m_start.notices);
        m_tuner.emplace(m_setting.sourceModel, m_first, m_setting.samples.calibration,
                        m_setting.heldOut, m_calibration, m_setting.device, m_tunersJob);
    }

    std::optional<Plan> nextPlan(Outcome outcome, const Plan& plan, const Report& report)
    {
        // Raising layers cannot fix int8 kernels that saturate on this processor.
        const bool saturates = !m_first.recipe.reduceRange && !report.verification.holds();
        if (!m_first.recipe.tune || (outcome == Outcome::Lost && saturates)) {
            return std::nullopt;
        }
        if (!m_tuner) {
            const Message note =
                outcome == Outcome::Lost
                    ? msg("The first choice was over the budget, with %1, so it was tuned.")
                          .with(report.verdict->loss->text())
                    : msg("The first choice was slower than float, so it was tuned.");
            m_start.notices.push_back({Notice::Level::Note, note});
            m_job.tell(m_start.notices.back());
            startTuner();
        } else if (plan.learns()) {
            m_start.notices.push_back(
                {Notice::Level::Note,
                 msg("After learning, the model was still over the budget, "
                     "with %1. So more layers are raised, and it learns again.")
                     .with(report.verdict->loss->text())});
            m_job.tell(m_start.notices.back());
        }
        return outcome == Outcome::Lost ? m_tuner->afterLoss(report.verdict->loss->amount.value)
                                        : m_tuner->afterSlowdown();
    }

    /// The layers that contribute most to the loss; empty if gradients cannot be computed.
    std::vector<std::string> worstLayers(const Plan& plan) const
    {
        const Prepared prepared =
            prepare(m_setting.sourceModel.normalized, plan, m_calibration->statistics, m_job);
        std::vector<std::string> names;
        try {
            for (const Sensitivity& layer : measureLossByLayer(
                     prepared, plan, convert(prepared, plan, m_calibration->refinement, m_job),
                     m_setting.heldOut, m_job)) {
                if (layer.score > 0 && names.size() < layersToBlame) {
                    names.push_back(layer.name);
                }
            }
        } catch (const Error& error) {
            if (error.kind() != Error::Kind::WorkFailed) {
                throw;
            }
            m_job.note(msg("The layers to blame cannot be named. %1").with(error.cause()));
        }
        return names;
    }

    OverBudget refusal(const Plan& plan, Report report) const
    {
        const bool prunes = std::ranges::any_of(plan.layers, [](const PlannedLayer& planned) {
            return planned.pruning.zeroes || planned.pruning.removes;
        });
        // A search moves on to its next candidate, so it skips the ranking of layers.
        if (m_setting.options.seenEvaluationSamples == 0) {
            report.blamed = worstLayers(plan);
        }
        Message cause = msg("Accuracy is lost, so no bundle was written: %1")
                            .with(summarize(report.verdict).value);
        if (!report.blamed.empty()) {
            cause = (prunes ? msg("%1 Apart from the pruning, these layers hurt most: %2.")
                            : msg("%1 These layers hurt most: %2."))
                        .with(cause, join(report.blamed));
        }
        Message remedy = msg("Choose a preset that tunes itself, such as the default, leave those "
                             "layers in float, or allow more%s.")
                             .pointingTo("max-drop");
        if (prunes) {
            remedy = msg("Prune less, or allow more%s.").pointingTo("max-drop");
        } else if (m_first.recipe.tune) {
            remedy = msg("Check that the samples are prepared as in training, or allow more%s.")
                         .pointingTo("max-drop");
        }
        return {cause, remedy, std::move(report)};
    }

    const ExportSetting& m_setting;
    const Plan& m_first;
    /// What every attempt's report starts with.
    Report m_start;
    const Job& m_job;
    Job m_tunersJob;
    std::shared_ptr<const Calibration> m_calibration;
    std::optional<Tuner> m_tuner;
};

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
    addOwnSamples(samples, served, plan.recipe,
                  first.needsSamples() || (plan.recipe.tune && hasLowBits(plan.recipe)), job);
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
    return Export(setting, tried, start, job).run(std::move(calibration));
}

} // namespace bitpress
