#pragma once

#include "engine/analysis/sensitivity.h"
#include "engine/core/scratch_folder.h"
#include "engine/export/deployment.h"
#include "engine/pipeline/calibrate.h"
#include "engine/pipeline/candidates.h"

namespace bitpress {

/// Measures plans that prepare the model alike, and reuses what they share: the float outputs, the
/// statistics, and the codes that GPTQ has found. The arguments must outlive it.
class Trials {
public:
    /// With `onRuntime`, each plan is written and run as a file, and timed.
    Trials(const Subject& subject, const Plan& base, Samples calibration, const Samples& evaluation,
           bool onRuntime, const Job& job);

    int64_t floatBytes() const { return m_floatBytes; }
    /// The evaluation samples that it uses: the first ones, as many as fit its memory.
    int64_t samples() const { return m_evaluation.size(); }

    Candidate measure(const Plan& plan);
    /// The file's size, from that of the last plan measured and the weights' estimate.
    int64_t expectedBytes(const Plan& plan) const { return plan.compressedBytes + m_overhead; }
    std::vector<Sensitivity> score(const Plan& plan);
    /// With which `compress` writes the very model that was last measured or scored.
    const std::shared_ptr<const Calibration>& lastCalibration() const { return m_last; }

private:
    struct Reference {
        Batch batch;
        std::vector<Tensor> outputs;
    };

    std::pair<Prepared, Model> build(const Plan& plan);
    Quality judge(Runner& runner) const;

    const Subject& m_subject;
    const Job& m_job;
    Samples m_calibration;
    Samples m_evaluation;
    std::vector<Reference> m_references;
    ScratchFolder m_scratch;
    std::optional<Deployment> m_floatFile;
    int64_t m_floatBytes = 0;
    int64_t m_overhead = 0;
    Calibration m_observed;
    std::shared_ptr<const Calibration> m_last;
    /// By a layer's id, its scheme and its group size.
    std::map<std::tuple<std::string, Scheme, int64_t>, RefinedLayer> m_rounded;
};

} // namespace bitpress
