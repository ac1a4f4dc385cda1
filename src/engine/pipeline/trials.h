#pragma once

#include "engine/analysis/sensitivity.h"
#include "engine/core/scratch_folder.h"
#include "engine/metrics/verdict.h"
#include "engine/pipeline/calibrate.h"
#include "engine/runtime/deployment.h"

namespace bitpress {

/// One plan, measured.
struct Trial {
    Losses losses;
    /// In decibels.
    double sqnr = 0;
    int64_t sizeBytes = 0;
    /// Over the float file, if it was timed.
    std::optional<double> speedup;
};

/// Measures plans that prepare the model alike, and reuses what they share: the float outputs, the
/// statistics, and the codes that GPTQ has found. ONNX files run on their runtime, and others are
/// simulated unless they are timed. The arguments must outlive it.
class Trials {
public:
    /// How much to measure. Each includes those before it.
    enum class Extent { Loss, Size, Speed };

    /// `judging` are samples that calibration never sees; it takes the first ones, as many as fit
    /// its memory. It starts from `earlier`, which may be null.
    Trials(const SourceModel& sourceModel, const Plan& base, Samples calibration,
           const Samples& judging, std::shared_ptr<const Calibration> earlier, const Job& job);

    /// Judges on these too, as far as its memory goes. They may be of another source.
    /// Returns how many it took.
    int64_t addSamples(const Samples& samples);
    /// How many it took of `judging`.
    int64_t samples() const { return m_judging.size(); }

    Trial measure(const Plan& plan, Extent extent);
    /// The file's size, from that of the last plan measured and the weights' estimate.
    int64_t expectedBytes(const Plan& plan) const { return plan.compressedBytes + m_overhead; }
    /// See `measureLossByLayer`.
    std::vector<Sensitivity> score(const Plan& plan);
    /// With which `compress` writes the very model of this plan.
    std::shared_ptr<const Calibration> calibrationFor(const Plan& plan);

private:
    struct Reference {
        Batch batch;
        std::vector<Tensor> outputs;
    };

    /// Leaves the plan's calibration in `m_last`.
    Prepared prepareAndRefine(const Plan& plan);
    Trial judge(Runner& runner) const;
    double speedupOf(Runner& runner, const Plan& plan);

    const SourceModel& m_sourceModel;
    /// Without notices: only the winner's matter, and its export gives them.
    Job m_job;
    Samples m_calibration;
    Samples m_judging;
    int64_t m_batchSize;
    std::vector<Reference> m_references;
    int64_t m_referenceBytes = 0;
    ScratchFolder m_scratch;
    std::optional<Deployment> m_floatFile;
    int64_t m_overhead = 0;
    std::shared_ptr<const Calibration> m_last;
    /// By a layer's id, its scheme and its group size.
    std::map<std::tuple<std::string, Scheme, int64_t>, RefinedLayer> m_rounded;
};

} // namespace bitpress
