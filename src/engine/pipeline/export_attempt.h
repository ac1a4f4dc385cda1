#pragma once

#include "engine/conversion/prepared.h"
#include "engine/data/synthetic.h"
#include "engine/pipeline/compress.h"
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
    /// Holds the float file, which is written once.
    ScratchFolder scratch;

    bool lacksSamples() const { return samples.calibration.empty() && samples.evaluation.empty(); }
};

/// One plan on its way to a bundle, in the order of its functions. Nothing remains of it unless it
/// is published. The setting must outlive it.
class ExportAttempt {
public:
    /// `report` has what is known before any work.
    ExportAttempt(const ExportSetting& setting, Plan plan, Report report, const Job& job);
    ExportAttempt(const ExportAttempt&) = delete;
    ExportAttempt& operator=(const ExportAttempt&) = delete;

    /// `calibration` is complete for the plan.
    void write(const Calibration& calibration);
    /// Throws if the file is not what was simulated. Judges it on the samples that this takes.
    void verify();
    /// Judges it on the rest of the samples, and gives the verdict.
    void evaluate();
    /// On the samples that it has been judged on so far.
    void giveVerdict();
    /// Only if there are evaluation samples.
    void time();
    void publish();

    /// Whether it takes a noticeable time more than the float file's over `speedup`.
    bool isSlowerThan(double speedup);
    Losses losses() const { return m_meter.losses(); }
    const Plan& plan() const { return m_plan; }
    const Report& report() const { return m_report; }

private:
    Model compressedModel(const Calibration& calibration);
    void recordLayerErrors(const Prepared& prepared, const Model& quantized);
    bool keepsFloatFile() const { return !m_plan.recipe.layout->info().floatFile.empty(); }
    /// Writes it if that has not been done.
    fs::path floatFile();
    int64_t batchSizeFor(const Deployment& deployed) const;
    void verifyFloatFile();
    Batch probeBatch(const SampleMaker& maker) const;
    int64_t samplesInFirstRound() const;
    void verifyArtifact();
    void reportFallbacks();
    void judge(const Samples& samples, LossMeter& meter);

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
    Probe m_probe;
    RuntimeFindings m_findings;
    LossMeter m_meter;
    /// How many of the held-out samples `m_meter` has seen.
    int64_t m_judged = 0;
};

/// The samples that an export takes where it has no real ones.
Samples madeUpSamplesFor(const SourceModel& sourceModel, const Recipe& recipe, const Job& job);

} // namespace bitpress
