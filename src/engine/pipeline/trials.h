#pragma once

#include "engine/analysis/sensitivity.h"
#include "engine/core/scratch_folder.h"
#include "engine/metrics/verdict.h"
#include "engine/pipeline/calibrate.h"
#include "engine/pipeline/device_session.h"
#include "engine/runtime/deployment.h"

namespace bitpress {

/// The measurements of one plan.
struct Trial {
    Losses losses;
    /// In decibels.
    double sqnr = 0;
    int64_t sizeBytes = 0;
    /// Relative to the float file; set only if it was timed.
    std::optional<double> speedup;
};

/// Measures plans that share a model preparation, caching the float outputs, the statistics and
/// GPTQ's quantized weights. ONNX files run on their runtime; other formats are simulated unless
/// they are timed. The constructor's reference arguments must outlive it.
class Trials {
public:
    /// How much to measure. Each includes those before it.
    enum class Extent { Loss, Size, Speed };

    /// `judging` are held-out samples; the first ones are used, up to a count and memory limit.
    /// `earlier` is a calibration to reuse, and may be null.
    Trials(const SourceModel& sourceModel, const Plan& base, Samples calibration,
           const Samples& judging, std::shared_ptr<const Calibration> earlier, const Job& job);

    /// Adds evaluation samples, possibly from another source, up to a count and memory limit.
    /// Returns how many were added.
    int64_t addSamples(const Samples& samples);
    /// How many of the `judging` samples are used.
    int64_t samples() const { return m_judging.size(); }

    /// Files are timed on this machine while `device` is null or has failed.
    void timeOn(DeviceSession* device) { m_device = device; }

    /// Throws if it is to be timed on a device that fails, since its speed would be another
    /// machine's.
    Trial measure(const Plan& plan, Extent extent);
    /// Only times the plan's file against the float one, on so many of this machine's threads.
    double speedupOn(int threads, const Plan& plan);
    /// Estimates the file's size: the plan's weights plus the last measured file's overhead.
    int64_t expectedBytes(const Plan& plan) const { return plan.compressedBytes + m_overhead; }
    /// See `measureLossByLayer`.
    std::vector<Sensitivity> score(const Plan& plan);
    /// The calibration with which `compress` reproduces exactly the model measured for `plan`.
    std::shared_ptr<const Calibration> calibrationFor(const Plan& plan);

private:
    struct Reference {
        Batch batch;
        std::vector<Tensor> outputs;
    };

    /// Leaves the plan's calibration in `m_last`.
    Prepared prepareAndRefine(const Plan& plan);
    /// Writes the plan's model into `folder`, and returns the file.
    fs::path write(const Model& converted, const Plan& plan, const ScratchFolder& folder) const;
    Trial judge(Runner& runner) const;
    /// `loaded` is the file on this machine, if it is loaded already.
    double speedupOf(const fs::path& file, const Plan& plan, Runner* loaded = nullptr);

    const SourceModel& m_sourceModel;
    /// Drops notices: only the winner's matter, and its export repeats them.
    Job m_job;
    Samples m_calibration;
    Samples m_judging;
    int64_t m_batchSize;
    std::vector<Reference> m_references;
    int64_t m_referenceBytes = 0;
    ScratchFolder m_scratch;
    DeviceSession* m_device = nullptr;
    /// By the number of threads.
    std::map<int, Deployment> m_floatFiles;
    int64_t m_overhead = 0;
    std::shared_ptr<const Calibration> m_last;
    /// Cached GPTQ results, by layer id, scheme, group size and the rest that they depend on.
    std::map<std::tuple<std::string, Scheme, int64_t, std::string>, RefinedLayer> m_rounded;
};

} // namespace bitpress
