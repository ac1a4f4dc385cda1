#pragma once

#include "engine/analysis/causes.h"
#include "engine/pipeline/calibrate.h"

namespace bitpress {

struct DiagnosedLayer {
    Sensitivity sensitivity;
    /// Set only after all samples have been scored.
    std::optional<Explanation> explanation;
};

struct Diagnosis {
    int64_t samples = 0;
    /// Every compressed module, the worst first.
    std::vector<DiagnosedLayer> layers;
    std::optional<RangeDrift> drift;

    /// Null if the module is not compressed.
    const DiagnosedLayer* find(const std::string& modulePath) const;
};

/// Measures and explains each layer's sensitivity on the calibration samples. `calibration` must be
/// complete for the plan. `onUpdate` receives the scores so far.
Diagnosis diagnose(const SourceModel& sourceModel, const Plan& plan, const Samples& samples,
                   const Calibration& calibration, const Job& job,
                   const std::function<void(const Diagnosis&)>& onUpdate = {});

} // namespace bitpress
