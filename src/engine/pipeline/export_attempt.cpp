#include "engine/pipeline/export_attempt.h"

#include "engine/analysis/layer_costs.h"
#include "engine/analysis/layer_errors.h"
#include "engine/analysis/range_drift.h"
#include "engine/conversion/convert.h"
#include "engine/core/text.h"
#include "engine/export/size_trials.h"
#include "engine/export/summary.h"
#include "engine/graph/spill.h"
#include "engine/pipeline/memory_budget.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/decoder.h"
#include "engine/runtime/interpreter.h"

#include <algorithm>

namespace bitpress {
namespace {

// Enough output values for the two SQNRs to agree well within their tolerance, so that a model
// with few outputs is verified on more samples.
constexpr int64_t verificationValues = 16384;
constexpr int64_t fewestVerificationSamples = 32;
constexpr int64_t mostVerificationSamples = 256;
constexpr int64_t madeUpSamples = 4096;
// Synthetic texts are so short that reading the weights would dominate a smaller batch.
constexpr int64_t madeUpTextsInBatch = 32;
constexpr int64_t probeSamples = 8;
constexpr int64_t mostProbeBytes = 8 << 20;
constexpr int64_t mostBytesOfFloatAnswers = 32 << 20;
/// A runtime holds all of a float model in memory, so a larger one is timed only on request.
constexpr int64_t mostBytesOfSmallModel = 2'000'000'000;
/// Three models' scores for every token are held at once.
constexpr int64_t textsInBatchOfLarge = 2;

/// Three rounds: `start` samples to complete a first round of `first`, then 3 and 12 times `first`.
std::vector<VerificationRound> furtherRounds(const Samples& samples, int64_t start, int64_t first)
{
    return {{samples.slice(0, start)},
            {samples.slice(start, 3 * first)},
            {samples.slice(start + (3 * first), 12 * first)}};
}

} // namespace

bool ExportSetting::weighsMuch(const Model& model)
{
    return MemoryEstimate(model).weightBytes() > mostBytesOfSmallModel;
}

bool ExportSetting::timesFloat() const
{
    const bool isAsked = !samples.evaluation.empty() && !samples.evaluatesOnOwnText;
    return isAsked || (!isLarge && (device != nullptr || !samples.evaluation.empty()));
}

Samples madeUpSamplesFor(const SourceModel& sourceModel, const Recipe& recipe, const Job& job)
{
    return fittedToMemory(SampleMaker(sourceModel.inputSpec(recipe.data)).make(madeUpSamples),
                          MemoryEstimate(sourceModel.normalized),
                          std::max(recipe.batchSize, probeSamples), job);
}

ExportAttempt::ExportAttempt(const ExportSetting& setting, Plan plan, Report report, const Job& job)
    : m_setting(setting), m_plan(std::move(plan)), m_report(std::move(report)),
      m_job(job.recordingTo(m_report.notices)),
      m_bundle(
          setting.options.inPlace
              ? Destination{setting.sourceModel.checkpoint.source.location / m_plan.artifactName(),
                            setting.options.destination.overwrite}
              : setting.options.destination,
          m_plan),
      m_inputSpec(setting.typical.inputSpec()),
      m_example(setting.typical.slice(0, 1).singleCall(job)),
      m_meter(setting.typical.inputSpec().task)
{
    m_plan.recipe.tune = false; // so the saved recipe reproduces exactly this file
    m_plan.recipe.data = m_plan.recipe.data.withoutPaths();
    m_report.layers = outcomesOf(m_plan);
    m_report.raised = raisedLayersOf(m_plan);
    m_report.calibrationSamples = m_plan.needsSamples() ? setting.samples.calibration.size() : 0;
    m_report.whyNoLatency = msg("there are no evaluation samples");
}

void ExportAttempt::write(const Calibration& calibration)
{
    if (const auto drift = rangeDrift(calibration.statistics, m_plan)) {
        m_job.note(drift->summary());
    }
    releaseFreedMemory();
    m_job.begin(msg("Writing the model"));
    m_quantized = compressedModel(calibration);
    spillWeights(m_quantized.weights, m_setting.scratch.path() / "weights");
    releaseFreedMemory();
    const ModelCard& card = m_inputSpec.card;
    m_report.delegation =
        m_plan.backend->write(m_quantized, card, m_plan, m_bundle.artifact(), m_job);
    m_report.sizeBytes = sizeOfArtifact(m_bundle.artifact());
    m_report.floatSizeBytes = !m_setting.timesFloat() && !keepsFloatFile()
                                  ? m_setting.sourceModel.baselineSize(m_plan, card, m_job)
                                  : sizeOfArtifact(floatFile());

    m_job.begin(msg("Loading the written file"));
    m_reference = m_setting.sourceModel.reference();
    if (keepsFloatFile()) {
        verifyFloatFile();
    }
    releaseFreedMemory();
    m_deployed = m_plan.backend->load(m_bundle.artifact(), m_job);
    m_report.oldestRuntime = m_deployed.oldestRuntime;
}

Model ExportAttempt::compressedModel(const Calibration& calibration)
{
    const Prepared prepared =
        prepare(m_setting.sourceModel.normalized, m_plan, calibration.statistics, m_job);
    for (const Notice& notice : noticesOf(prepared, m_plan)) {
        m_job.tell(notice);
    }
    for (const auto& notices : {calibration.statisticsNotices, calibration.notices}) {
        std::ranges::for_each(notices, std::bind_front(&Job::tell, &m_job));
    }
    Model quantized = convert(prepared, m_plan, calibration.refinement, m_job);
    if (!m_setting.samples.evaluation.empty()) {
        recordLayerErrors(prepared, quantized);
    }
    return quantized;
}

void ExportAttempt::recordLayerErrors(const Prepared& prepared, const Model& quantized)
{
    Interpreter simulation(quantized, Kernels::Fastest);
    std::map<std::string, double> worst;
    for (const auto& [module, sqnr] :
         measureLayerErrors(prepared, simulation, m_plan, m_setting.samples.evaluation, m_job)) {
        worst[module] = std::min(sqnr, worst.try_emplace(module, sqnr).first->second);
    }
    for (LayerOutcome& layer : m_report.layers) {
        if (const auto found = worst.find(layer.modulePath); found != worst.end()) {
            layer.sqnr = found->second;
        }
    }
}

fs::path ExportAttempt::floatFile()
{
    const fs::path file =
        keepsFloatFile()
            ? m_bundle.artifact().replace_filename(m_plan.recipe.layout->info().floatFile)
            : m_setting.scratch.path() / m_plan.artifactName();
    return m_setting.sourceModel.baselineFile(m_plan, m_inputSpec.card, file, m_job);
}

int64_t ExportAttempt::batchSizeFor(const Deployment& deployed) const
{
    if (m_plan.generates && m_setting.isLarge) {
        return deployed.batchSizeFor(std::min(m_plan.recipe.batchSize, textsInBatchOfLarge));
    }
    const bool shortTexts = m_setting.lacksSamples() && m_inputSpec.takesText();
    return deployed.batchSizeFor(
        std::max(m_plan.recipe.batchSize, shortTexts ? madeUpTextsInBatch : 1));
}

void ExportAttempt::verifyFloatFile()
{
    const Deployment baseline = m_plan.backend->load(floatFile(), m_job);
    releaseFreedMemory();
    enforce(bitpress::verify({*m_reference, *m_reference, *baseline.runner},
                             {{m_setting.typical.slice(0, fewestVerificationSamples)}},
                             batchSizeFor(baseline), m_job),
            true, m_job);
}

void ExportAttempt::verify()
{
    verifyArtifact();
    releaseFreedMemory();
    m_plan.backend->verifyExtras(m_quantized, m_bundle.artifact(), m_job);
    reportFallbacks();
    if (m_setting.device != nullptr && m_deployed.runner->choosesPrecision()) {
        m_witnessForDevice = std::make_unique<Interpreter>(m_quantized, Kernels::Fastest);
    }
    m_quantized = {};
}

void ExportAttempt::verifyArtifact()
{
    const SampleSets& samples = m_setting.samples;
    const Samples& heldOut = m_setting.heldOut;
    const Samples& typical = m_setting.typical;
    Interpreter simulation(m_quantized, Kernels::Fastest);
    const SampleMaker maker(m_inputSpec, typical, m_job);
    m_probe =
        Probe::record(probeBatch(maker), {*m_reference, simulation, *m_deployed.runner}, m_job);
    m_probe.isMadeUp = !m_setting.options.keepSamples;
    if (m_setting.options.compile && !samples.evaluation.empty() &&
        m_deployed.runner->simulates() && m_plan.capabilities().needsCompilation) {
        m_job.begin(msg("Compiling the int8 model with torch.compile"));
        m_plan.backend->compile(m_deployed, m_bundle.artifact(), m_example.inputs, m_job);
    }
    const VerificationRunners runners{*m_reference, simulation, *m_deployed.runner};
    const int64_t batchSize = std::min(batchSizeFor(m_deployed), typical.largestBatch());

    // Held-out samples come first, so that the same runs serve the verdict.
    const int64_t first = samplesInFirstRound();
    m_judged = std::min(first, heldOut.size());
    const bool hasOthers = !samples.calibration.empty() || heldOut.empty();
    std::vector<VerificationRound> rounds =
        furtherRounds(hasOthers ? typical : typical.slice(0, 0), first - m_judged, first);
    const auto watch = [this](const Batch& batch, const auto& expected, const auto& actual) {
        m_meter.add(expected, actual, batch.groundTruth);
    };
    if (!heldOut.empty()) {
        rounds.insert(rounds.begin(), {heldOut.slice(0, first), watch, false});
        rounds.push_back({heldOut.slice(first, 12 * first)});
    }
    Verification& verification = m_report.verification;
    verification = bitpress::verify(runners, rounds, batchSize, m_job);
    m_meter.settle(m_judged == heldOut.size(), m_job);
    // With full-range weights a mismatch only warns, and synthetic inputs must not hide that.
    if (verification.isUndecided() && !m_setting.lacksSamples() && m_plan.recipe.reduceRange) {
        const Samples madeUp = maker.make(madeUpSamples);
        verification =
            decide(verification, runners, furtherRounds(madeUp, first, first), batchSize, m_job);
    }
    // A destroyed model's outputs differ across runtimes, so report its loss, not a mismatch.
    const bool isLost = losses().verdict(m_plan.recipe.maxDrop).kind == Verdict::Kind::Lost;
    if (!m_plan.recipe.reduceRange || !isLost ||
        std::ranges::any_of(verification.outputs, &OutputMatch::isFilesOwnFault)) {
        enforce(verification, m_plan.recipe.reduceRange, m_job);
    }
    if (verification.holds()) {
        // Reload the file uncompiled, since torch.compile would recompile for each size.
        const Deployment plain = m_deployed.onlyBatchSize
                                     ? m_plan.backend->load(m_bundle.artifact(), m_job)
                                     : Deployment();
        verification.sizes = verifyOtherSizes(
            {*m_reference, simulation, *(plain.runner ? plain : m_deployed).runner},
            m_deployed.signature, m_plan.capabilities().checksGuards, maker, m_job);
        verification.cachedSteps = verifyCachedSteps(runners, maker, m_job);
    }
}

Batch ExportAttempt::probeBatch(const SampleMaker& maker) const
{
    const Samples& typical = m_setting.typical;
    const bool keepsSamples = m_setting.options.keepSamples;
    int64_t sampleBytes = 1;
    for (const Tensor& input : m_example.inputs) {
        sampleBytes += input.byteSize() / m_example.paddedSize;
    }
    if (m_inputSpec.task.kind->info().labelUnit != LabelUnit::Sample) { // per-token logits
        sampleBytes += m_inputSpec.task.classCount * m_example.groundTruth.length() * 4;
    }
    const int64_t most = std::min({probeSamples, m_setting.sourceModel.signature.batch.max,
                                   typical.largestBatch(), m_plan.capabilities().largestBatch,
                                   keepsSamples ? m_plan.recipe.batchSize : probeSamples});
    const int64_t count = std::clamp<int64_t>(mostProbeBytes / sampleBytes, 1, most);
    const Samples source = keepsSamples ? typical : maker.make(count);
    return source.slice(0, count).batch(m_job);
}

int64_t ExportAttempt::samplesInFirstRound() const
{
    int64_t values = 1;
    for (const Tensor& output : m_probe.floatOutputs) {
        values += output.count();
    }
    return std::clamp(verificationValues * m_probe.samples / values, fewestVerificationSamples,
                      mostVerificationSamples);
}

void ExportAttempt::reportFallbacks()
{
    const auto planned =
        std::ranges::count_if(m_plan.layers, std::bind_front(&Plan::runsOnInt8Kernel, &m_plan));
    if (m_deployed.integerKernels.value_or(planned) < planned) {
        m_job.warn(msg("torch.compile has int8 kernels for only %1 of the %2 quantized layers; "
                       "the others are smaller, but no faster.")
                       .with(*m_deployed.integerKernels, planned));
    }
    if (m_plan.needsCalibration() || m_setting.timesFloat()) {
        m_findings = m_plan.backend->examine(m_quantized, m_plan, m_bundle.artifact(),
                                             m_example.inputs, m_job);
    }
    if (!m_findings.floatModules.empty()) {
        m_job.warn(msg("%1 has no int8 kernel for these layers as they are used, so "
                       "they are smaller, but no faster: %2.")
                       .with(m_deployed.runner->runtimeName(), joinSome(m_findings.floatModules)));
    }
}

std::vector<Tensor> ExportAttempt::floatAnswerTo(const Samples& samples, const Batch& batch)
{
    const std::string key = samples.fingerprint();
    if (const auto known = m_setting.floatAnswers.find(key);
        known != m_setting.floatAnswers.end()) {
        return known->second;
    }
    std::vector<Tensor> answer = batch.answerOf(*m_reference, m_job);
    m_reference->parkThreads(m_job);
    for (const Tensor& output : answer) {
        m_setting.bytesOfFloatAnswers += output.byteSize();
    }
    if (m_setting.bytesOfFloatAnswers <= mostBytesOfFloatAnswers) {
        m_setting.floatAnswers[key] = answer;
    }
    return answer;
}

void ExportAttempt::judge(const Samples& samples, LossMeter& meter)
{
    Stage stage(m_job, msg("Evaluating the written file"), samples.size());
    int64_t done = 0;
    samples.forEachBatch(batchSizeFor(m_deployed), m_job, [&](const Batch& batch) {
        const std::vector<Tensor> expected =
            floatAnswerTo(samples.slice(done, batch.size()), batch);
        done += batch.size();
        meter.add(expected, batch.answerOf(*m_deployed.runner, m_job), batch.groundTruth);
        stage.advance(batch.size());
    });
    meter.settle(true, m_job);
}

void ExportAttempt::judgeFurtherDraws(const Samples& samples, LossMeter& meter)
{
    for (const Samples& draw : samples.furtherDraws()) {
        judge(draw, meter);
    }
}

void ExportAttempt::evaluate()
{
    const SampleSets& samples = m_setting.samples;
    const Samples& heldOut = m_setting.heldOut;
    const std::optional<double> budget = m_plan.recipe.maxDrop;
    const bool evaluatesHeldOut = !samples.evaluation.empty() && !samples.evaluatesOnCalibration;
    const auto isOpen = [&] {
        const Estimate loss = losses().lowestVariance().amount;
        return budget && loss.low <= *budget && *budget < loss.high;
    };
    while (m_judged < heldOut.size() && (evaluatesHeldOut || isOpen())) {
        const Samples more = heldOut.slice(m_judged, evaluatesHeldOut ? heldOut.size() : m_judged);
        judge(more, m_meter);
        m_judged += more.size();
    }
    judgeFurtherDraws(heldOut.slice(0, m_judged), m_meter);
    giveVerdict();
    if (!samples.evaluation.empty()) {
        LossMeter flattered(samples.evaluation.inputSpec().task);
        if (samples.evaluatesOnCalibration) {
            judge(samples.evaluation, flattered);
            judgeFurtherDraws(samples.evaluation, flattered);
        }
        m_report.evaluation = {(samples.evaluatesOnCalibration ? flattered : m_meter).quality(),
                               m_deployed.runner->runtimeName(), m_deployed.runner->simulates()};
    }
}

void ExportAttempt::giveVerdict()
{
    m_meter.settle(true, m_job);
    const Losses found = losses();
    Verdict& verdict = m_report.verdict.emplace(found.verdict(m_plan.recipe.maxDrop));
    if (m_setting.options.seenEvaluationSamples > 0 && found.labelled && verdict.budget &&
        found.labelled->amount.value > *verdict.budget) {
        verdict.kind = Verdict::Kind::Lost;
        verdict.loss = found.labelled;
    }
}

void ExportAttempt::verifyOnDevice()
{
    DeviceSession& device = *m_setting.device;
    const Samples& typical = m_setting.typical;
    const Samples samples = device.device().takesSamples
                                ? typical
                                : SampleMaker(m_inputSpec, typical, m_job)
                                      .make(madeUpSamples)
                                      .inBatchesOfAtMost(typical.largestBatch());
    const Batch example = device.sendable(typical, m_job).slice(0, 1).singleCall(m_job);
    const auto there = device.load(*m_plan.backend, m_bundle.artifact(), example.inputs, m_job);
    // Every token's scores cross the network.
    const int64_t first = m_plan.generates ? probeSamples : samplesInFirstRound();
    Stepwise local(m_witnessForDevice ? *m_witnessForDevice : *m_deployed.runner);
    Stepwise remote(*there->runner);
    const Verification& verification = m_report.deviceVerification.emplace(
        bitpress::verify({*m_reference, local, remote}, furtherRounds(samples, first, first),
                         std::min(batchSizeFor(m_deployed), batchSizeFor(*there)), m_job));
    if (!verification.holds()) {
        throw workError(msg("The file computes otherwise on the device: %1.")
                            .with(describeOnDevice(verification)),
                        msg("Update the runtime there, or try another execution provider."));
    }
}

void ExportAttempt::publish()
{
    if (m_plan.recipe.reduceRange) { // `verifyArtifact` may have deferred this check
        enforce(m_report.verification, true, m_job);
    }
    for (const Message& warning : shortcomingsOf(m_report, m_findings.costliest)) {
        m_job.warn(warning);
    }
    const SourceModel& sourceModel = m_setting.sourceModel;
    m_job.begin(msg("Writing the bundle"));
    sourceModel.checkpoint.requireUnchanged();
    if (m_setting.options.inPlace) {
        m_bundle.publishInPlace();
    } else {
        m_report.provenance =
            Provenance::of(sourceModel.checkpoint,
                           m_setting.samples.calibration.slice(0, m_report.calibrationSamples),
                           m_setting.heldOut.slice(0, m_judged), m_job);
        m_bundle.publish(
            {sourceModel.checkpoint, m_inputSpec, m_probe, m_report, m_deployed.runner->decoder()},
            m_job);
    }
}

} // namespace bitpress
