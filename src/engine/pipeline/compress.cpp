#include "engine/pipeline/compress.h"

#include "engine/analysis/layer_errors.h"
#include "engine/analysis/range_drift.h"
#include "engine/compress/convert.h"
#include "engine/compress/plan_notices.h"
#include "engine/core/error.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/data/synthetic.h"
#include "engine/export/artifact.h"
#include "engine/export/summary.h"
#include "engine/export/text_classifier.h"
#include "engine/pipeline/memory_budget.h"
#include "engine/python/executorch.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/interpreter.h"

#include <algorithm>

namespace bitpress {
namespace {

// Enough output values for the two SQNRs to agree well within their tolerance, so that a model
// with few outputs is verified on more samples.
constexpr int64_t verificationValues = 16384;
constexpr int64_t fewestVerificationSamples = 32;
constexpr int64_t mostSamplesInFirstRound = 256;
constexpr int64_t madeUpSamples = 4096;
// They are so short that a smaller batch would mostly wait for the weights.
constexpr int64_t madeUpTextsInBatch = 32;
constexpr int64_t probeSamples = 8;
constexpr int64_t mostProbeBytes = 8 << 20;

class Export {
public:
    Export(const Subject& subject, const Plan& plan, const SampleSets& samples,
           const ExportOptions& options, Report& report, const Job& job)
        : m_subject(subject), m_plan(plan), m_samples(samples), m_options(options),
          m_report(report), m_job(job),
          m_bundle(options.inPlace
                       ? Destination{subject.checkpoint.source.location / textforge::quantizedFile}
                       : options.destination,
                   plan),
          m_consumer(subject.consumer(plan.recipe.data))
    {
    }

    void run(std::shared_ptr<const Calibration> calibration)
    {
        const Samples typical = typicalSamples(); // first, since it may warn of memory
        calibration = completeCalibration(m_subject, m_plan, m_samples.calibration, m_job,
                                          std::move(calibration));
        m_report.calibrationSamples = m_plan.needsSamples() ? m_samples.calibration.size() : 0;
        if (const auto drift = rangeDrift(calibration->statistics, m_plan)) {
            m_job.note(drift->summary());
        }

        releaseFreedMemory();
        m_job.begin(msg("Writing the model"));
        const Model quantized = compressedModel(*calibration);
        releaseFreedMemory();
        writeFiles(quantized);

        m_job.begin(msg("Loading the written file"));
        m_reference = std::make_unique<Interpreter>(m_subject.checkpoint.model, Kernels::Fastest);
        if (keepsFloatFile()) {
            verifyFloatFile(typical);
        }
        releaseFreedMemory();
        Deployment deployed = deploy(m_bundle.artifact(), m_plan.format, m_job);
        const Batch example = typical.slice(0, 1).batch(m_job);
        const Probe probe = verifyArtifact(quantized, deployed, typical, example);
        releaseFreedMemory();
        reportFallbacks(quantized, deployed, example);

        m_report.whyNoLatency = msg("there are no evaluation samples");
        if (!m_samples.evaluation.empty()) {
            evaluate(*deployed.runner, deployed.batchSizeFor(m_plan.recipe.batchSize));
            time(deployed, example);
        }
        for (const Message& warning : shortcomingsOf(m_report, m_findings.costliest)) {
            m_job.warn(warning);
        }

        m_job.begin(msg("Writing the bundle"));
        m_subject.checkpoint.requireUnchanged();
        if (m_options.inPlace) {
            m_bundle.publishInPlace();
        } else {
            m_bundle.publish({m_subject.checkpoint, m_subject.signature, probe, m_report}, m_job);
        }
    }

private:
    Model compressedModel(const Calibration& calibration)
    {
        const Prepared prepared =
            prepare(m_subject.normalized, m_plan, calibration.statistics, m_job);
        for (const Notice& notice : noticesOf(prepared, m_plan)) {
            m_job.tell(notice);
        }
        Model quantized = convert(prepared, m_plan, calibration.refinement, m_job);
        if (!m_samples.evaluation.empty()) {
            recordLayerErrors(prepared, quantized);
        }
        return quantized;
    }

    void recordLayerErrors(const Prepared& prepared, const Model& quantized)
    {
        Interpreter simulation(quantized, Kernels::Fastest);
        std::map<std::string, double> worst;
        for (const auto& [module, sqnr] :
             measureLayerErrors(prepared, simulation, m_plan, m_samples.evaluation, m_job)) {
            worst[module] = std::min(sqnr, worst.try_emplace(module, sqnr).first->second);
        }
        for (LayerOutcome& layer : m_report.layers) {
            if (const auto found = worst.find(layer.modulePath); found != worst.end()) {
                layer.sqnr = found->second;
            }
        }
    }

    bool keepsFloatFile() const { return m_plan.recipe.layout == Layout::TextClassifier; }

    fs::path floatFile() const
    {
        return keepsFloatFile() ? m_bundle.artifact().replace_filename(textforge::floatFile)
                                : m_scratch.path() / artifactName(m_plan);
    }

    bool compiles() const { return m_options.compile && !m_samples.evaluation.empty(); }

    void writeFiles(const Model& quantized)
    {
        const ModelCard& card = m_consumer.card;
        m_report.delegation = writeArtifact(quantized, card, m_plan, m_bundle.artifact(), m_job);
        m_report.sizeBytes = sizeOfArtifact(m_bundle.artifact());

        Model baseline = m_subject.normalized;
        baseline.dropUnusedWeights();
        if (m_samples.evaluation.empty() && !keepsFloatFile()) {
            m_report.floatSizeBytes = artifactSize(baseline, card, m_plan, m_job);
        } else {
            writeArtifact(baseline, card, m_plan, floatFile(), m_job);
            m_report.floatSizeBytes = sizeOfArtifact(floatFile());
        }
    }

    bool lacksSamples() const
    {
        return m_samples.calibration.empty() && m_samples.evaluation.empty();
    }

    int64_t verificationBatchSize(const Deployment& deployed) const
    {
        const bool shortTexts = lacksSamples() && m_consumer.takesText();
        return deployed.batchSizeFor(
            std::max(m_plan.recipe.batchSize, shortTexts ? madeUpTextsInBatch : 1));
    }

    void verifyFloatFile(const Samples& typical)
    {
        const Deployment baseline = deploy(floatFile(), m_plan.format, m_job);
        releaseFreedMemory();
        enforce(verify({*m_reference, *m_reference, *baseline.runner},
                       {typical.slice(0, fewestVerificationSamples)},
                       verificationBatchSize(baseline), m_job),
                true, m_job);
    }

    Probe verifyArtifact(const Model& quantized, Deployment& deployed, const Samples& typical,
                         const Batch& example)
    {
        Interpreter simulation(quantized, Kernels::Fastest);
        Probe probe = Probe::record(probeBatch(typical, example),
                                    {*m_reference, simulation, *deployed.runner}, m_job);
        if (compiles() && deployed.runner->simulates()) {
            m_job.begin(msg("Compiling the int8 model with torch.compile"));
            compileIfPossible(deployed, m_bundle.artifact(), example.inputs, m_job);
        }
        const VerificationRunners runners{*m_reference, simulation, *deployed.runner};
        const int64_t batchSize = std::min(verificationBatchSize(deployed), typical.largestBatch());
        Verification& verification = m_report.verification;
        verification =
            verify(runners, verificationRounds(typical, reserveSamples(), probe), batchSize, m_job);
        // With the full range a mismatch is only a warning, which made-up inputs must not hush.
        if (verification.isUndecided() && !lacksSamples() && m_plan.recipe.reduceRange) {
            const Samples madeUp = syntheticSamples(m_consumer, example, madeUpSamples);
            verification = decide(verification, runners, verificationRounds(madeUp, {}, probe),
                                  batchSize, m_job);
        }
        enforce(verification, m_plan.recipe.reduceRange, m_job);
        return probe;
    }

    Samples typicalSamples() const
    {
        if (lacksSamples()) {
            m_job.note(msg("There are no samples, so the file is verified on made-up inputs."));
            return fittedToMemory(syntheticSamples(m_consumer, std::nullopt, madeUpSamples),
                                  MemoryEstimate(m_subject.normalized),
                                  std::max(m_plan.recipe.batchSize, probeSamples), m_job);
        }
        return m_samples.calibration.empty() ? m_samples.evaluation : m_samples.calibration;
    }

    /// Those that are not among the typical ones.
    Samples reserveSamples() const
    {
        return m_samples.calibration.empty() ? Samples() : m_samples.evaluation;
    }

    Batch probeBatch(const Samples& typical, const Batch& example) const
    {
        int64_t sampleBytes = 1;
        for (const Tensor& input : example.inputs) {
            sampleBytes += input.byteSize() / example.paddedSize;
        }
        if (m_consumer.task.kind != TaskKind::Classification) { // scores for every token
            sampleBytes += m_consumer.task.classCount * example.truth.length() * 4;
        }
        const int64_t most =
            std::min({probeSamples, m_subject.signature.batch.max, typical.largestBatch(),
                      m_plan.format == ArtifactFormat::Pte ? m_plan.recipe.executorch.maxBatchSize
                                                           : probeSamples,
                      m_options.keepSamples ? m_plan.recipe.batchSize : probeSamples});
        const int64_t count = std::clamp<int64_t>(mostProbeBytes / sampleBytes, 1, most);
        const Samples source =
            m_options.keepSamples ? typical : syntheticSamples(m_consumer, example, count);
        return source.slice(0, count).batch(m_job);
    }

    static std::vector<Samples> verificationRounds(const Samples& typical, const Samples& reserve,
                                                   const Probe& probe)
    {
        int64_t values = 1;
        for (const Tensor& output : probe.floatOutputs) {
            values += output.count();
        }
        const int64_t first = std::clamp(verificationValues * probe.samples / values,
                                         fewestVerificationSamples, mostSamplesInFirstRound);
        return {typical.slice(0, first), typical.slice(first, 3 * first),
                typical.slice(4 * first, 12 * first), reserve.slice(0, 12 * first)};
    }

    void reportFallbacks(const Model& quantized, const Deployment& deployed, const Batch& example)
    {
        const auto planned =
            std::ranges::count_if(m_plan.layers, std::bind_front(&Plan::runsOnInt8Kernel, &m_plan));
        if (deployed.integerKernels.value_or(planned) < planned) {
            m_job.warn(msg("torch.compile has int8 kernels for only %1 of the %2 quantized layers; "
                           "the others are smaller, but no faster.")
                           .with(*deployed.integerKernels, planned));
        }
        if (m_plan.format == ArtifactFormat::Onnx &&
            (m_plan.needsCalibration() || !m_samples.evaluation.empty())) {
            m_findings = examineOnnx(quantized, m_plan, m_bundle.artifact(), example.inputs, m_job);
        }
        if (!m_findings.floatModules.empty()) {
            m_job.warn(msg("ONNX Runtime has no int8 kernel for these layers as they are used, so "
                           "they are smaller, but no faster: %1.")
                           .with(joinSome(m_findings.floatModules)));
        }
    }

    void evaluate(Runner& file, int64_t batchSize)
    {
        Stage stage(m_job, msg("Evaluating the written file"), m_samples.evaluation.size());
        QualityMeter meter(m_samples.evaluation.consumer().task);
        m_samples.evaluation.forEachBatch(batchSize, m_job, [&](const Batch& batch) {
            const std::vector<Tensor> expected =
                batch.withoutPadding(m_reference->run(batch.inputs, m_job));
            m_reference->rest(m_job);
            meter.add(expected, batch.withoutPadding(file.run(batch.inputs, m_job)), batch.truth);
            stage.advance(batch.size());
        });
        m_report.evaluation = {meter.result(), file.runtimeName(), file.simulates()};
    }

    void time(const Deployment& deployed, const Batch& example)
    {
        m_report.whyNoLatency = deployed.whyNotTimed;
        if (!m_report.whyNoLatency.empty()) {
            return;
        }
        Deployment baseline = deploy(floatFile(), m_plan.format, m_job);
        if (deployed.bridge) {
            m_job.begin(msg("Compiling the float model with torch.compile"));
            baseline.bridge = deployed.bridge;
            compileIfPossible(baseline, floatFile(), example.inputs, m_job);
            m_report.whyNoLatency = baseline.whyNotTimed;
        }
        if (m_report.whyNoLatency.empty()) {
            m_job.begin(msg("Timing"));
            const std::vector<Timing> timings = measureLatency(
                {{*deployed.runner, example.inputs}, {*baseline.runner, example.inputs}},
                m_options.controlRate.has_value(), m_job);
            m_report.latency = Latency::of(timings[0], *deployed.runner, example.paddedSize,
                                           m_options.controlRate);
            m_report.latency->floatMilliseconds = timings[1].median;
        }
    }

    const Subject& m_subject;
    const Plan& m_plan;
    const SampleSets& m_samples;
    const ExportOptions& m_options;
    Report& m_report;
    const Job& m_job;
    BundleWriter m_bundle;
    ScratchFolder m_scratch;
    std::unique_ptr<Interpreter> m_reference;
    Consumer m_consumer;
    RuntimeFindings m_findings;
};

SampleChoice withTrainingData(SampleChoice choice, const Subject& subject, const Plan& plan,
                              const Job& job)
{
    const fs::path store = subject.trainingStore();
    if (!choice.calibration.empty() || store.empty()) {
        return choice;
    }
    if (std::error_code ignored; fs::is_directory(store, ignored)) {
        job.note(msg("The samples come from the policy's training data, %1.").with(store));
        choice.calibration = store;
    } else if (plan.needsSamples()) {
        throw inputError(msg("The policy's training data is no longer at %1.").with(store),
                         msg("Give the place where it is now (--calibration)."));
    }
    return choice;
}

void explainNoise(const Signature& signature, const Plan& plan, const Job& job)
{
    if (!signature.noise.empty()) {
        job.note(
            plan.format == ArtifactFormat::Onnx
                ? msg("The model draws noise. The ONNX file takes it as further inputs, from "
                      "\"%1\" on, and every comparison gives both sides the same.")
                      .with(signature.noise[0].name)
                : msg("The model draws noise, and so does the file. It is verified and "
                      "measured through a twin that is given the same noise as the float model."));
    }
}

} // namespace

Report compress(const Subject& subject, const Plan& plan, const SampleChoice& given,
                const ExportOptions& options, const Job& outerJob,
                std::shared_ptr<const Calibration> calibration)
{
    Report report{.source = subject.checkpoint.source.text,
                  .format = plan.format,
                  .modules = subject.tree,
                  .layers = outcomesOf(plan),
                  .notices = subject.checkpoint.notices};
    const Job job = outerJob.recordingTo(report.notices);
    subject.requireFeasible(plan);
    const SampleChoice choice = withTrainingData(given, subject, plan, job);
    const bool forTextforge = plan.recipe.layout == Layout::TextClassifier;
    if (options.inPlace && !forTextforge) {
        throw inputError(
            msg("Only a text classifier's files can be added in place."),
            msg("Choose the preset \"onnx-text-classifier\", or give an output folder."));
    }
    const Subject served =
        forTextforge ? subject.withModel(textforge::withServedPorts(subject.checkpoint, job))
                     : subject;
    if (options.inPlace) {
        textforge::requireRoomInPlace(subject.checkpoint, options.destination.overwrite);
    } else {
        options.destination.requireUsable(inputsOf(subject, choice));
    }
    for (const Notice& notice : noticesOf(plan)) {
        job.tell(notice);
    }
    explainNoise(subject.signature, plan, job);
    // Held throughout, so that it starts once, and so that its absence shows before any work.
    const auto executorch = plan.format == ArtifactFormat::Pte ? executorchBridge(job) : nullptr;
    SampleSets samples = openSamples(served, choice, plan.recipe, job);
    samples.evaluation = samples.evaluation.slice(options.seenEvaluationSamples);
    Export(served, plan, samples, options, report, job).run(std::move(calibration));
    return report;
}

} // namespace bitpress
