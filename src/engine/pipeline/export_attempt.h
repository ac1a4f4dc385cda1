#pragma once

#include "engine/conversion/prepared.h"
#include "engine/data/synthetic.h"
#include "engine/pipeline/compress.h"
#include "engine/pipeline/device_session.h"
#include "engine/plan/plan.h"
#include "engine/runtime/deployment.h"

namespace bitpress {

/// What all the attempts of one export share.
struct ExportSetting {
    const SourceModel& sourceModel;
    const ExportOptions& options;
    SampleSets samples;
    /// See `keepApartForVerdict`.
    Samples heldOut;
    /// The calibration samples, else the evaluation samples, else made-up ones.
    Samples typical;
    /// Null unless the options name a device.
    DeviceSession* device = nullptr;
    /// Holds the float file, which is written once.
    ScratchFolder scratch;
    /// The float model's answers to held-out batches, by `Samples::fingerprint`, for later
    /// attempts.
    mutable std::map<std::string, std::vector<Tensor>> floatAnswers;
    mutable int64_t bytesOfFloatAnswers = 0;
    bool isLarge = weighsMuch(sourceModel.normalized);

    bool lacksSamples() const { return samples.calibration.empty() && samples.evaluation.empty(); }
    /// Whether the float model is written and loaded on the file's runtime, to be timed there.
    bool timesFloat() const;
    static bool weighsMuch(const Model& model);
};

/// One attempt to export a plan. Call the steps in the order declared. Leaves no files behind
/// unless it is published. The `ExportSetting` must outlive it.
class ExportAttempt {
public:
    /// `report` holds the fields and notices that are known before the attempt.
    ExportAttempt(const ExportSetting& setting, Plan plan, Report report, const Job& job);
    ExportAttempt(const ExportAttempt&) = delete;
    ExportAttempt& operator=(const ExportAttempt&) = delete;

    /// `calibration` must be complete for the plan.
    void write(const Calibration& calibration);
    /// Throws if the file does not match its simulation. Also starts measuring its accuracy.
    void verify();
    /// Measures accuracy on further held-out samples, and sets the verdict.
    void evaluate();
    /// Sets the verdict from the samples measured so far.
    void giveVerdict();
    /// Measures latency, if there are evaluation samples or a device. A device also verifies the
    /// file.
    void time();
    void publish();

    /// Whether the file's latency clearly exceeds the float file's divided by `speedup`.
    bool isSlowerThan(double speedup);
    Losses losses() const { return m_meter.losses(); }
    const Plan& plan() const { return m_plan; }
    const Report& report() const { return m_report; }

private:
    Model compressedModel(const Calibration& calibration);
    void recordLayerErrors(const Prepared& prepared, const Model& quantized);
    bool keepsFloatFile() const { return !m_plan.recipe.layout->info().floatFile.empty(); }
    /// The path of the float model in the same format; writes the file on first use.
    fs::path floatFile();
    int64_t batchSizeFor(const Deployment& deployed) const;
    void verifyFloatFile();
    Batch probeBatch(const SampleMaker& maker) const;
    int64_t samplesInFirstRound() const;
    void verifyArtifact();
    void reportFallbacks();
    void verifyOnDevice();
    std::vector<Tensor> floatAnswerTo(const Samples& samples, const Batch& batch);
    void judge(const Samples& samples, LossMeter& meter);
    void judgeFurtherDraws(const Samples& samples, LossMeter& meter);

    const ExportSetting& m_setting;
    Plan m_plan;
    Report m_report;
    Job m_job;
    BundleWriter m_bundle;
    InputSpec m_inputSpec;
    /// One sample.
    Batch m_example;
    Model m_quantized;
    std::unique_ptr<Runner> m_reference;
    Deployment m_deployed;
    /// The simulation, if this machine's runtime may round more finely than a device's.
    std::unique_ptr<Runner> m_witnessForDevice;
    Probe m_probe;
    RuntimeFindings m_findings;
    LossMeter m_meter;
    /// How many of the held-out samples `m_meter` has seen.
    int64_t m_judged = 0;
};

/// Synthetic samples, for an export that has no real ones.
Samples madeUpSamplesFor(const SourceModel& sourceModel, const Recipe& recipe, const Job& job);

} // namespace bitpress
