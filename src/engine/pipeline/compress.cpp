#include "engine/pipeline/compress.h"

#include "engine/compress/convert.h"
#include "engine/core/text.h"
#include "engine/data/synthetic.h"
#include "engine/export/artifact.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/interpreter.h"

#include <algorithm>

namespace bitpress {
namespace {

// Enough output values for the two SQNRs to agree well within their tolerance, so that a model
// with few outputs is verified on more samples.
constexpr int64_t verificationValues = 16384;
constexpr int64_t fewestVerificationSamples = 32;
constexpr int64_t probeSamples = 8;
constexpr int64_t mostProbeBytes = 8 << 20;
constexpr double poorSqnr = 10; // dB

class Export {
public:
    Export(const Subject& subject, const Plan& plan, const SampleSets& samples,
           const ExportOptions& options, const Job& job)
        : m_subject(subject), m_plan(plan), m_samples(samples), m_options(options),
          m_report{.source = subject.checkpoint.source.text,
                   .format = plan.format,
                   .modules = subject.tree,
                   .layers = outcomesOf(plan),
                   .notices = subject.checkpoint.notices},
          m_job(job.recordingTo(m_report.notices)), m_bundle(options.destination, plan.format),
          m_reference(subject.checkpoint.model), m_consumer(subject.consumer(plan.recipe.data))
    {
        for (const Notice& notice : samples.notices) {
            addOnce(m_report.notices, notice);
        }
    }

    Report run(std::shared_ptr<const Calibration> calibration)
    {
        for (const Message& warning : m_plan.warnings()) {
            m_job.warn(warning);
        }
        if (!m_plan.needsCalibration()) {
            calibration = std::make_shared<Calibration>();
        } else if (!calibration ||
                   calibration->fingerprint !=
                       calibrationFingerprint(m_subject, m_plan.recipe, m_samples.calibration)) {
            calibration = calibrate(m_subject, m_plan, m_samples.calibration, m_job);
        }
        m_report.calibrationSamples = calibration->statistics.samples;

        m_job.begin(msg("Writing the model"));
        const Model quantized =
            convert(m_subject.normalized, m_plan, calibration->statistics, m_job);
        writeFiles(quantized);
        Deployment deployed = deploy(m_bundle.artifact(), m_plan.format, m_job);
        Interpreter simulation(quantized);

        const Samples typical = typicalSamples();
        const Batch example = typical.slice(0, 1).batch(m_job);
        const Probe probe = Probe::record(probeBatch(typical, example),
                                          {m_reference, simulation, *deployed.runner}, m_job);
        if (compiles() && deployed.runner->simulates()) {
            m_job.begin(msg("Compiling the int8 model with torch.compile"));
            compileIfPossible(deployed, m_bundle.artifact(), example.inputs, m_job);
        }
        const int64_t batchSize = deployed.onlyBatchSize.value_or(m_plan.recipe.batchSize);
        m_report.verification =
            verify({m_reference, simulation, *deployed.runner},
                   typical.slice(0, verificationCount(probe)), batchSize, m_job);
        enforce(m_report.verification, m_plan.recipe.reduceRange, m_job);
        reportFallbacks(quantized, deployed);

        m_report.whyNoLatency = msg("there are no evaluation samples");
        if (!m_samples.evaluation.empty()) {
            evaluate(*deployed.runner, batchSize);
            time(deployed, example);
        }
        judge();

        m_job.begin(msg("Writing the bundle"));
        m_subject.checkpoint.requireUnchanged();
        m_bundle.publish(
            {m_subject.checkpoint, m_subject.signature, m_plan.recipe, probe, m_report}, m_job);
        return m_report;
    }

private:
    fs::path floatFile() const { return m_scratch.path() / artifactName(m_plan.format); }
    bool compiles() const { return m_options.compile && !m_samples.evaluation.empty(); }

    void writeFiles(const Model& quantized)
    {
        const ModelCard& card = m_consumer.card;
        writeArtifact(quantized, card, m_plan.format, m_bundle.artifact(), m_job);
        m_report.sizeBytes = static_cast<int64_t>(fs::file_size(m_bundle.artifact()));

        Model baseline = m_subject.normalized;
        baseline.dropUnusedWeights();
        if (m_samples.evaluation.empty()) {
            m_report.floatSizeBytes = artifactSize(baseline, card, m_plan.format, m_job);
        } else {
            writeArtifact(baseline, card, m_plan.format, floatFile(), m_job);
            m_report.floatSizeBytes = static_cast<int64_t>(fs::file_size(floatFile()));
        }
    }

    Samples typicalSamples() const
    {
        if (m_samples.calibration.empty() && m_samples.evaluation.empty()) {
            m_job.note(msg("There are no samples, so the file is verified on made-up inputs."));
            return syntheticSamples(m_consumer, std::nullopt, fewestVerificationSamples);
        }
        return m_samples.calibration.empty() ? m_samples.evaluation : m_samples.calibration;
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
            std::min({probeSamples, m_subject.signature.batch.max,
                      m_options.keepSamples ? m_plan.recipe.batchSize : probeSamples});
        const int64_t count = std::clamp<int64_t>(mostProbeBytes / sampleBytes, 1, most);
        const Samples source =
            m_options.keepSamples ? typical : syntheticSamples(m_consumer, example, count);
        return source.slice(0, count).batch(m_job);
    }

    static int64_t verificationCount(const Probe& probe)
    {
        int64_t values = 1;
        for (const Tensor& output : probe.floatOutputs) {
            values += output.count();
        }
        return std::max(fewestVerificationSamples, verificationValues * probe.samples / values);
    }

    void reportFallbacks(const Model& quantized, const Deployment& deployed) const
    {
        const int64_t planned = m_plan.count(Treatment::Quantized);
        if (deployed.integerKernels.value_or(planned) < planned) {
            m_job.warn(msg("torch.compile has int8 kernels for only %1 of the %2 quantized layers; "
                           "the others are smaller, but no faster.")
                           .with(*deployed.integerKernels, planned));
        }
        if (m_plan.format != ArtifactFormat::Onnx) {
            return;
        }
        if (const auto modules = floatFallbacks(quantized, m_plan, m_bundle.artifact());
            !modules.empty()) {
            m_job.warn(msg("ONNX Runtime has no int8 kernel for these layers as they are used, so "
                           "they are smaller, but no faster: %1.")
                           .with(joinSome(modules)));
        }
    }

    void evaluate(Runner& file, int64_t batchSize)
    {
        Stage stage(m_job, msg("Evaluating the written file"), m_samples.evaluation.size());
        QualityMeter meter(m_consumer.task);
        m_samples.evaluation.forEachBatch(batchSize, m_job, [&](const Batch& batch) {
            meter.add(batch.withoutPadding(m_reference.run(batch.inputs, m_job)),
                      batch.withoutPadding(file.run(batch.inputs, m_job)), batch.truth);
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
            const std::vector<double> medians = measureLatency(
                {deployed.runner.get(), baseline.runner.get()}, example.inputs, m_job);
            m_report.latency = {medians[0], medians[1], deployed.runner->runtimeName(),
                                threadCount(), example.paddedSize};
        }
    }

    void judge() const
    {
        if (m_plan.recipe.workflow == Workflow::None) {
            return;
        }
        if (m_report.sizeBytes >= m_report.floatSizeBytes) {
            m_job.warn(
                msg("The file is no smaller than the float model: its scales and extra nodes "
                    "outweigh what int8 saves on so few weights."));
        }
        if (m_report.latency && m_report.latency->speedup() < 1) {
            m_job.warn(msg("The file is slower than the float model on this machine: quantizing "
                           "and dequantizing cost more than its int8 kernels save."));
        }
        const double sqnr = m_report.evaluation ? m_report.evaluation->quality.sqnr.value
                                                : m_report.verification.actualSqnr;
        if (sqnr < poorSqnr) {
            m_job.warn(msg("The outputs are far from the float model's (SQNR %1 dB). Check the "
                           "samples, or leave the layers with the largest error in float.")
                           .with(formatFixed(sqnr, 1)));
        }
    }

    const Subject& m_subject;
    const Plan& m_plan;
    const SampleSets& m_samples;
    const ExportOptions& m_options;
    Report m_report;
    Job m_job;
    BundleWriter m_bundle;
    ScratchFolder m_scratch;
    Interpreter m_reference;
    Consumer m_consumer;
};

} // namespace

void checkExport(const Subject& subject, const Plan& plan, const SampleChoice& choice,
                 const ExportOptions& options)
{
    subject.requireFeasible(plan);
    options.destination.requireUsable(
        {subject.checkpoint.source.location, choice.calibration, choice.evaluation});
}

Report compress(const Subject& subject, const Plan& plan, const SampleSets& samples,
                const ExportOptions& options, const Job& job,
                std::shared_ptr<const Calibration> calibration)
{
    checkExport(subject, plan, samples.choice, options);
    return Export(subject, plan, samples, options, job).run(std::move(calibration));
}

} // namespace bitpress
