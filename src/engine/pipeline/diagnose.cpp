#include "engine/pipeline/diagnose.h"

#include "engine/conversion/convert.h"
#include "engine/core/error.h"

#include <algorithm>

namespace bitpress {
namespace {

Diagnosis unexplained(const std::vector<Sensitivity>& scores, int64_t samples)
{
    Diagnosis diagnosis{samples};
    diagnosis.layers.reserve(scores.size());
    for (const Sensitivity& sensitivity : scores) {
        diagnosis.layers.push_back({sensitivity});
    }
    return diagnosis;
}

} // namespace

const DiagnosedLayer* Diagnosis::find(const std::string& modulePath) const
{
    const auto found = std::ranges::find_if(layers, [&](const DiagnosedLayer& layer) {
        return layer.sensitivity.modulePath == modulePath;
    });
    return found == layers.end() ? nullptr : &*found;
}

Diagnosis diagnose(const SourceModel& sourceModel, const Plan& plan, const Samples& samples,
                   const Calibration& calibration, const Job& job,
                   const std::function<void(const Diagnosis&)>& onUpdate)
{
    if (samples.empty()) {
        throw inputError(msg("Scoring the layers needs real samples."),
                         msg("Give some that are typical of what the model will see%s.")
                             .pointingTo("calibration"));
    }
    if (!plan.compressesAnything()) {
        throw inputError(msg("The recipe compresses no layer, so there is nothing to score."),
                         msg("Give a target a scheme."));
    }
    const Prepared prepared = prepare(sourceModel.normalized, plan, calibration.statistics, job);
    const auto onBatch = [&](const std::vector<Sensitivity>& scores, int64_t seen) {
        if (onUpdate) {
            onUpdate(unexplained(scores, seen));
        }
    };
    const Model converted = convert(prepared, plan, calibration.refinement, job);
    Diagnosis diagnosis = unexplained(
        measureSensitivity(prepared, plan, converted, samples, job, onBatch), samples.size());
    diagnosis.drift = rangeDrift(calibration.statistics, plan);
    const Evidence evidence{prepared, plan, calibration.statistics, diagnosis.drift};
    for (DiagnosedLayer& layer : diagnosis.layers) {
        layer.explanation = explain(layer.sensitivity, evidence);
    }
    return diagnosis;
}

} // namespace bitpress
